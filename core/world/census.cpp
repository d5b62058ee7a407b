#include "core/world/census.h"

namespace statewick::inline worlds {
namespace {

StateIndex firstActiveLeafOf(const Machine& machine) {
    const StateTree& tree = machine.program().definition().tree;
    StateIndex state = rootState + 1;
    while (state < tree.size() && !(machine.isActive(state) && tree.isLeaf(state))) {
        state = machine.isActive(state) ? state + 1 : tree.end(state);
    }
    return state < tree.size() ? state : noState;
}

} // namespace

Census censusOf(const WorldFile& file, const CheckedWorld& checked, std::uint64_t seed) {
    Census census{file.grid, {}, {}};
    for (const WorldFile::Template& each : file.templates) {
        const auto found = checked.programs.find(each.name);
        census.kinds.push_back({each.name, found == checked.programs.end() ? nullptr : found->second});
    }
    Random random(seed);
    for (int entry = 0; entry < std::ssize(file.agents); ++entry) {
        const WorldFile::Agents& agents = file.agents[entry];
        const int kind = file.findTemplate(agents.templateName);
        if (agents.count == 0) {
            census.members.push_back({Value::agent(agents.name), kind, std::nullopt, noState, entry});
        }
        for (std::string& name : agents.names()) {
            const GridCell cell = agents.at ? *agents.at : file.grid.randomCell(random);
            census.members.push_back({Value::agent(std::move(name)), kind, cell, noState, entry});
        }
    }
    return census;
}

Census censusOf(const World& world) {
    const Roster& roster = world.roster();
    Census census{roster.plan().grid, {}, {}, true};
    for (const AgentTemplate& each : roster.plan().templates) {
        census.kinds.push_back({each.name, each.program});
    }
    census.members.reserve(roster.livingCount());
    for (int agent = 0; agent < roster.size(); ++agent) {
        if (roster.isAlive(agent)) {
            census.members.push_back({roster.nameOf(agent), roster.templateIndexOf(agent),
                                      roster.cellOf(agent), firstActiveLeafOf(roster[agent].machine), agent});
        }
    }
    return census;
}

} // namespace statewick::inline worlds

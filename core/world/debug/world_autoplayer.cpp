#include "core/world/debug/world_autoplayer.h"

namespace statewick::inline worlds {

void WorldAutoplayer::reserveFor(const WorldSession& session) {
    m_plan = session.world().roster().sharedPlan();
    Autoplayer::Reserved messages{{std::string(undeliveredEventName)}};
    for (const AgentTemplate& sender : m_plan->templates) {
        const auto note = [&](const Node& node) {
            if (node.op == Op::Send && node.args.back().op != Op::Absent) {
                messages.events.insert(sender.definition().events[node.index].name);
            }
        };
        sender.definition().forEachCode([&](const Code& code) { forEachNode(code.tree, note); });
    }
    m_reserved.assign(m_plan->templates.size(), messages);
    for (std::size_t index = 0; session.standIn() && index < m_reserved.size(); ++index) {
        reserveForStandIn(m_reserved[index], session.standIn()->joints()[index],
                          m_plan->templates[index].definition());
    }
}

std::vector<Input> WorldAutoplayer::next(WorldSession& session) {
    const Roster& roster = session.world().roster();
    if (m_plan != roster.sharedPlan()) {
        reserveFor(session);
    }
    std::vector<int> living;
    std::vector<Input> inputs;
    const auto address = [&](int agent, std::optional<Input> input) {
        if (input) {
            inputs.push_back(std::move(*input));
            inputs.back().agent = roster.nameOf(agent).text();
        }
        return input.has_value();
    };
    for (int agent = 0; agent < roster.size(); ++agent) {
        if (roster.isAlive(agent)) {
            living.push_back(agent);
            address(agent,
                    m_player.outcome(roster[agent].machine, m_reserved[roster.templateIndexOf(agent)]));
        }
    }
    // Few agents may have anything for a game to do, so the others are passed over.
    constexpr int mostAgentsTried = 50;
    if (++m_waits % Autoplayer::waitsBetweenMoves == 0 && !living.empty()) {
        const std::string other(roster.nameOf(living[m_player.below(living.size())]).text());
        const int first = m_player.below(living.size());
        for (int tried = 0; tried < std::min<int>(mostAgentsTried, static_cast<int>(living.size()));
             ++tried) {
            const int agent = living[(first + tried) % living.size()];
            const std::optional<AgentView> view = session.viewOf(roster.nameOf(agent).text());
            if (view &&
                address(agent, m_player.move(*view, m_reserved[roster.templateIndexOf(agent)], other))) {
                break;
            }
        }
    }
    inputs.push_back(Input::wait(Autoplayer::waitMilliseconds));
    return inputs;
}

} // namespace statewick::inline worlds

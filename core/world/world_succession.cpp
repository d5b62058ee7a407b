#include "core/world/turn_taker.h"
#include "core/world/world.h"

#include <algorithm>

namespace statewick {
namespace {

using GroupsByAgent = std::unordered_map<std::string_view, const AgentGroup*>;

GroupsByAgent groupsByAgent(const WorldPlan& plan) {
    GroupsByAgent groups;
    for (const AgentGroup& group : plan.groups) {
        for (const std::string& name : group.names) {
            groups.emplace(name, &group);
        }
    }
    return groups;
}

const AgentGroup* groupOfAgent(const GroupsByAgent& groups, std::string_view agent) {
    const auto found = groups.find(agent);
    return found == groups.end() ? nullptr : found->second;
}

} // namespace

/// Fills a world's new roster from its old one.
class World::Succession {
public:
    Succession(World& world, std::shared_ptr<const WorldPlan> plan)
        : m_world(world), m_old(std::exchange(world.m_roster, Roster(std::move(plan)))),
          m_new(world.m_roster), m_oldGroups(groupsByAgent(m_old.plan())),
          m_newGroups(groupsByAgent(m_new.plan())) {
        for (const AgentTemplate& before : m_old.plan().templates) {
            const int index = m_new.plan().findTemplate(before.name);
            m_heirs.push_back({index, index >= 0 && m_new.plan().templates[index].runsLike(before)});
        }
    }

    void run(TurnTaker& taker) {
        std::vector<int> kept;
        for (int agent = 0; agent < m_old.size(); ++agent) {
            if (m_old.isAlive(agent) && stays(agent)) {
                keep(agent);
                kept.push_back(agent);
            }
        }
        addNewEntries();
        m_new.settle();
        for (int agent = 0; agent < std::ssize(kept); ++agent) {
            carryOn(kept[agent], agent, taker);
        }
    }

private:
    /// What has become of a template.
    struct Heir {
        int index;
        bool runsAlike;
    };

    const Heir& heirOf(int agent) const { return m_heirs[m_old.templateIndexOf(agent)]; }
    const AgentGroup* oldGroupOf(int agent) const {
        return groupOfAgent(m_oldGroups, m_old.nameOf(agent).text());
    }
    const AgentGroup* newGroupOf(int agent) const {
        return groupOfAgent(m_newGroups, m_old.nameOf(agent).text());
    }

    bool stays(int agent) const {
        const AgentGroup* group = newGroupOf(agent);
        return group ? group->templateIndex == heirOf(agent).index
                     : !oldGroupOf(agent) && heirOf(agent).index >= 0;
    }

    void keep(int agent) {
        const AgentGroup* before = oldGroupOf(agent);
        const AgentGroup* after = newGroupOf(agent);
        GridCell cell = m_new.plan().grid.nearestTo(m_old.cellOf(agent));
        if (after && (!before || before->at != after->at)) {
            cell = after->at.value_or(cell);
        }
        Agent& heir = m_new[m_new.add(std::string(m_old.nameOf(agent).text()), heirOf(agent).index, cell, 0)];
        Machine fresh = std::move(heir.machine);
        heir = m_old[agent];
        heir.tickOffset = after ? after->tickOffset : heir.tickOffset;
        if (!heirOf(agent).runsAlike) {
            heir.machine = std::move(fresh);
        }
    }

    void addNewEntries() {
        for (const AgentGroup& group : m_new.plan().groups) {
            for (const std::string& name : group.names) {
                const AgentGroup* before = groupOfAgent(m_oldGroups, name);
                const bool isNew = !before || m_heirs[before->templateIndex].index != group.templateIndex;
                m_world.m_namer.noteGiven(name);
                if (isNew && m_new.find(name) == noAgent && m_world.hasRoom()) {
                    const GridCell cell = group.at ? *group.at : m_world.randomCell();
                    m_world.setUp(m_world.addNewcomer(name, group.templateIndex, cell), group);
                }
            }
        }
    }

    void carryOn(int oldAgent, int agent, TurnTaker& taker) const {
        if (heirOf(oldAgent).runsAlike) {
            // A turn with nothing in it works out when it is next due.
            taker.obey(agent, {});
        } else {
            taker.takeOver(agent, m_old[oldAgent].machine);
        }
        const AgentGroup* before = oldGroupOf(oldAgent);
        if (const AgentGroup* after = newGroupOf(oldAgent)) {
            for (const auto& setting : after->setup) {
                if (!before || std::ranges::count(before->setup, setting) == 0) {
                    taker.obey(agent, Input::set(setting.first, setting.second));
                }
            }
        }
    }

    World& m_world;
    const Roster m_old;
    Roster& m_new;
    GroupsByAgent m_oldGroups;
    GroupsByAgent m_newGroups;
    /// By the old template.
    std::vector<Heir> m_heirs;
};

World::Report World::takeOver(std::shared_ptr<const WorldPlan> plan) {
    beginInstant();
    const Round round = beginRound(false);
    TurnResults results;
    TurnTaker taker(m_roster, round, results);
    Succession(*this, std::move(plan)).run(taker);
    taker.finish();
    beginCoverage();
    takeEffect({&results, 1}, m_roster.size());
    runRounds({});
    return finishCall();
}

} // namespace statewick

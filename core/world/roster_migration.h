#pragma once

#include "core/world/turn_taker.h"

#include <unordered_map>

namespace statewick::inline worlds {

/// Carries running agents over to the roster of an edited world.
class RosterMigration {
public:
    /// `to` is empty, and has the new plan.
    RosterMigration(const Roster& from, Roster& to);

    /// Adds the agents that the edit has neither removed nor given another template. It comes first.
    void copySurvivors();
    /// Whether the edit has added this member of `group`, so that it must be spawned.
    bool isNewAgent(const std::string& name, const AgentGroup& group) const;
    /// Gives each survivor a turn, in which it takes up its new chart or variant, and any setup values that
    /// have changed.
    void resumeSurvivors(TurnTaker& taker) const;

private:
    /// What an old template is in the new plan. `index` is -1 if it is gone.
    struct NewTemplate {
        int index;
        bool runsAlike;
    };

    const NewTemplate& newTemplateOf(int agent) const { return m_templates[m_old.templateIndexOf(agent)]; }

    const Roster& m_old;
    Roster& m_new;
    /// By the agent's name. One that was spawned has no group.
    std::unordered_map<std::string_view, const AgentGroup*> m_oldGroups;
    std::unordered_map<std::string_view, const AgentGroup*> m_newGroups;
    std::vector<NewTemplate> m_templates;
    /// The old number of each survivor, by its new one.
    std::vector<int> m_survivors;
};

} // namespace statewick::inline worlds

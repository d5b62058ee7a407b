#include "core/world/roster_migration.h"

#include <algorithm>

namespace statewick::inline worlds {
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

RosterMigration::RosterMigration(const Roster& from, Roster& to)
    : m_old(from), m_new(to), m_oldGroups(groupsByAgent(from.plan())), m_newGroups(groupsByAgent(to.plan())) {
    for (const AgentTemplate& before : from.plan().templates) {
        const int index = to.plan().findTemplate(before.name);
        m_templates.push_back({index, index >= 0 && to.plan().templates[index].runsLike(before)});
    }
}

void RosterMigration::copySurvivors() {
    for (int agent = 0; agent < m_old.size(); ++agent) {
        const std::string_view name = m_old.nameOf(agent).text();
        const AgentGroup* before = groupOfAgent(m_oldGroups, name);
        const AgentGroup* after = groupOfAgent(m_newGroups, name);
        const auto [index, runsAlike] = newTemplateOf(agent);
        const bool hasPlace = after ? after->templateIndex == index : !before && index >= 0;
        if (!m_old.isAlive(agent) || !hasPlace) {
            continue;
        }
        GridCell cell = m_new.plan().grid.nearestTo(m_old.cellOf(agent));
        if (after && (!before || before->at != after->at)) {
            cell = after->at.value_or(cell);
        }
        const std::string& oldVariant = m_old[agent].machine.program().variantName();
        const bool isRecast = after && (!before || before->variant != after->variant);
        Agent& copy =
            m_new[m_new.add(std::string(name), index, cell, 0, isRecast ? after->variant : oldVariant)];
        Machine fresh = std::move(copy.machine);
        copy = m_old[agent];
        copy.tickOffset = after ? after->tickOffset : copy.tickOffset;
        if (!runsAlike || fresh.program().variantName() != oldVariant) {
            copy.machine = std::move(fresh);
        }
        m_survivors.push_back(agent);
    }
}

bool RosterMigration::isNewAgent(const std::string& name, const AgentGroup& group) const {
    const AgentGroup* before = groupOfAgent(m_oldGroups, name);
    const bool isNewEntry = !before || m_templates[before->templateIndex].index != group.templateIndex;
    return isNewEntry && m_new.find(name) == noAgent;
}

void RosterMigration::resumeSurvivors(TurnTaker& taker) const {
    for (int agent = 0; agent < std::ssize(m_survivors); ++agent) {
        const int oldAgent = m_survivors[agent];
        if (m_new[agent].machine.sharedProgram() == m_old[oldAgent].machine.sharedProgram()) {
            // A turn with nothing in it works out when the agent is next due.
            taker.applyInput(agent, {});
        } else {
            taker.takeOver(agent, m_old[oldAgent]);
        }
        const AgentGroup* before = groupOfAgent(m_oldGroups, m_old.nameOf(oldAgent).text());
        if (const AgentGroup* after = groupOfAgent(m_newGroups, m_old.nameOf(oldAgent).text())) {
            for (const auto& setting : after->setup) {
                if (!before || std::ranges::count(before->setup, setting) == 0) {
                    taker.applyInput(agent, Input::set(setting.first, setting.second));
                }
            }
        }
    }
}

} // namespace statewick::inline worlds

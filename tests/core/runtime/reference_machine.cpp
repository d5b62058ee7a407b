#include "tests/core/runtime/reference_machine.h"

#include <algorithm>

namespace statewick::test {
namespace {

std::string doneEventOf(int state) {
    return "done#" + std::to_string(state);
}

} // namespace

ReferenceMachine::ReferenceMachine(const RandomChart& chart) : m_chart(chart) {
    States toEnter;
    addTargetsToEnter(initialOf(0), 0, toEnter);
    enterStates(toEnter);
    finishMacrostep();
}

bool ReferenceMachine::send(const std::string& event) {
    if (hasEnded) {
        return false;
    }
    const std::vector<Enabled> enabled = selectTransitions(event);
    microstep(enabled);
    finishMacrostep();
    return !enabled.empty();
}

void ReferenceMachine::finishMacrostep() {
    while (!hasEnded) {
        std::vector<Enabled> enabled = selectTransitions("");
        if (enabled.empty()) {
            if (m_internalQueue.empty()) {
                return;
            }
            enabled = selectTransitions(m_internalQueue.front());
            m_internalQueue.pop_front();
        }
        microstep(enabled);
    }
}

std::vector<ReferenceMachine::Enabled> ReferenceMachine::selectTransitions(const std::string& event) const {
    std::vector<Enabled> enabled;
    for (const int state : configuration) {
        const int index = isAtomic(state) ? firstEnabled(state, event) : -1;
        if (index < 0 || std::ranges::count(enabled, index, &Enabled::index) > 0) {
            continue;
        }
        const int domain = getTransitionDomain(m_chart.transitions[index]);
        States exitSet = configuration;
        std::erase_if(exitSet,
                      [&](int active) { return domain < 0 || !m_chart.isDescendant(active, domain); });
        enabled.push_back({index, domain, exitSet});
    }
    std::erase_if(enabled, [this](const Enabled& each) { return isVetoed(each); });
    return removeConflictingTransitions(enabled);
}

int ReferenceMachine::firstEnabled(int leaf, const std::string& event) const {
    std::deque<std::pair<int, bool>> sourcesAndFirst;
    for (int state = leaf; state >= 0; state = parentOf(state)) {
        sourcesAndFirst.emplace_front(state, true);
        sourcesAndFirst.emplace_back(state, false);
    }
    for (const auto& [source, first] : sourcesAndFirst) {
        for (int index = 0; index < std::ssize(m_chart.transitions); ++index) {
            const RandomChart::Transition& transition = m_chart.transitions[index];
            if (transition.source == source && transition.first == first && isEnabled(transition, event)) {
                return index;
            }
        }
    }
    return -1;
}

bool ReferenceMachine::isEnabled(const RandomChart::Transition& transition, const std::string& event) const {
    const auto isActive = [this](int state) { return configuration.contains(state); };
    const std::string on = transition.on == "@done" ? doneEventOf(transition.source) : transition.on;
    const bool matches = on == event || (on == "*" && !event.empty()) || event.starts_with(on + '.');
    const bool isAlreadyThere = transition.wildcard && !transition.reenter && !transition.targets.empty() &&
                                std::ranges::all_of(transition.targets, isActive);
    return matches && !isAlreadyThere && !isActive(transition.except) &&
           (!transition.burnsFuel || fuel > 0) && (transition.onlyIn == 0 || isActive(transition.onlyIn)) &&
           (!transition.pop || stackAround(transition.source) >= 0);
}

bool ReferenceMachine::isVetoed(const Enabled& enabled) const {
    const auto isHeld = [this](int state) { return configuration.contains(m_chart.states[state].heldBy); };
    return !m_chart.transitions[enabled.index].force && std::ranges::any_of(enabled.exitSet, isHeld);
}

std::vector<ReferenceMachine::Enabled>
ReferenceMachine::removeConflictingTransitions(const std::vector<Enabled>& enabled) const {
    std::vector<Enabled> filtered;
    for (const Enabled& later : enabled) {
        const auto conflicts = [&](const Enabled& earlier) {
            return std::ranges::find_first_of(later.exitSet, earlier.exitSet) != later.exitSet.end();
        };
        const auto preempts = [&](const Enabled& earlier) {
            return conflicts(earlier) && !m_chart.isDescendant(m_chart.transitions[later.index].source,
                                                               m_chart.transitions[earlier.index].source);
        };
        if (std::ranges::none_of(filtered, preempts)) {
            std::erase_if(filtered, conflicts);
            filtered.push_back(later);
        }
    }
    return filtered;
}

int ReferenceMachine::getTransitionDomain(const RandomChart::Transition& transition) const {
    const States targets = getEffectiveTargetStates(targetsOf(transition));
    if (targets.empty()) {
        return -1;
    }
    const auto isCompoundAroundTargets = [&](int state) {
        return !isParallel(state) &&
               std::ranges::all_of(targets, [&](int target) { return m_chart.isDescendant(target, state); });
    };
    if ((transition.internal || transition.wildcard) && isCompoundAroundTargets(transition.source)) {
        return transition.source;
    }
    for (int ancestor = parentOf(transition.source); ancestor > 0; ancestor = parentOf(ancestor)) {
        if (isCompoundAroundTargets(ancestor)) {
            return ancestor;
        }
    }
    return 0;
}

ReferenceMachine::States ReferenceMachine::getEffectiveTargetStates(const std::vector<int>& targets) const {
    States effective;
    for (const int target : targets) {
        if (!isHistory(m_chart.states[target].kind)) {
            effective.insert(target);
        } else if (m_historyValue.contains(target)) {
            effective.merge(States(m_historyValue.at(target)));
        } else {
            effective.merge(getEffectiveTargetStates(initialOf(target)));
        }
    }
    return effective;
}

std::vector<int> ReferenceMachine::targetsOf(const RandomChart::Transition& transition) const {
    return transition.pop ? m_stacks.at(stackAround(transition.source)).back() : transition.targets;
}

std::vector<int> ReferenceMachine::initialOf(int state) const {
    if (!m_chart.states[state].initial.empty()) {
        return m_chart.states[state].initial;
    }
    if (isHistory(m_chart.states[state].kind)) {
        return initialOf(parentOf(state));
    }
    const std::vector<int> children = m_chart.childStates(state);
    return isParallel(state) ? children : std::vector{children.front()};
}

int ReferenceMachine::stackAround(int source) const {
    while (source >= 0 && (!m_stacks.contains(source) || m_stacks.at(source).empty())) {
        source = parentOf(source);
    }
    return source;
}

void ReferenceMachine::microstep(const std::vector<Enabled>& enabled) {
    std::map<int, std::vector<int>> targets;
    States toExit;
    for (const Enabled& each : enabled) {
        targets[each.index] = targetsOf(m_chart.transitions[each.index]);
        toExit.merge(States(each.exitSet));
    }
    updateStacks(enabled);
    exitStates(toExit);
    States toEnter;
    for (const Enabled& each : enabled) {
        const RandomChart::Transition& transition = m_chart.transitions[each.index];
        notes.push_back(RandomChart::actionNote + each.index);
        fuel -= transition.burnsFuel ? 1 : 0;
        if (!transition.raises.empty()) {
            m_internalQueue.push_back(transition.raises);
        }
        if (each.domain >= 0) {
            addTargetsToEnter(targets[each.index], each.domain, toEnter);
        }
    }
    enterStates(toEnter);
}

void ReferenceMachine::updateStacks(const std::vector<Enabled>& enabled) {
    auto updated = m_stacks;
    for (const Enabled& each : enabled) {
        const RandomChart::Transition& transition = m_chart.transitions[each.index];
        auto& stack = updated[stackAround(transition.source)];
        if (transition.forget) {
            stack.clear();
        } else if (transition.pop && !stack.empty()) {
            stack.pop_back();
        }
    }
    for (const Enabled& each : enabled) {
        if (m_chart.transitions[each.index].push && each.domain >= 0) {
            int owner = each.domain;
            while (owner > 0 && !isParallel(parentOf(owner))) {
                owner = parentOf(owner);
            }
            std::vector<int>& record = updated[owner].emplace_back(each.exitSet.begin(), each.exitSet.end());
            std::erase_if(record, [this](int state) { return !isAtomic(state); });
            if (updated[owner].size() > 32) {
                updated[owner].erase(updated[owner].begin());
            }
        }
    }
    m_stacks = updated;
}

void ReferenceMachine::exitStates(const States& states) {
    for (const int state : states) {
        for (const int child : m_chart.states[state].children) {
            const bool isDeep = m_chart.states[child].kind == StateKind::DeepHistory;
            if (isHistory(m_chart.states[child].kind)) {
                std::erase_if(m_historyValue[child] = configuration, [&](int active) {
                    return isDeep ? !isAtomic(active) || !m_chart.isDescendant(active, state)
                                  : parentOf(active) != state;
                });
            }
        }
    }
    std::for_each(states.rbegin(), states.rend(), [this](int state) {
        notes.push_back(RandomChart::exitNote + state);
        configuration.erase(state);
        m_stacks.erase(state);
    });
}

void ReferenceMachine::enterStates(const States& states) {
    for (const int state : states) {
        configuration.insert(state);
        notes.push_back(RandomChart::entryNote + state);
        const int parent = parentOf(state);
        if (m_chart.states[state].kind == StateKind::Final && parent == 0) {
            hasEnded = true;
        } else if (m_chart.states[state].kind == StateKind::Final) {
            m_internalQueue.push_back(doneEventOf(parent));
            const int grandparent = parentOf(parent);
            if (grandparent > 0 && isParallel(grandparent) && isInFinalState(grandparent)) {
                m_internalQueue.push_back(doneEventOf(grandparent));
            }
        }
    }
}

void ReferenceMachine::addTargetsToEnter(const std::vector<int>& targets, int domain, States& toEnter) const {
    const States effective = getEffectiveTargetStates(targets);
    for (const int target : effective) {
        addDescendantStatesToEnter(target, toEnter);
    }
    for (const int target : effective) {
        for (int ancestor = parentOf(target); ancestor != domain; ancestor = parentOf(ancestor)) {
            toEnter.insert(ancestor);
            addMissingRegions(ancestor, toEnter);
        }
    }
    addMissingRegions(domain, toEnter);
}

void ReferenceMachine::addDescendantStatesToEnter(int state, States& toEnter) const {
    toEnter.insert(state);
    if (!isAtomic(state)) {
        addTargetsToEnter(initialOf(state), state, toEnter);
    }
}

void ReferenceMachine::addMissingRegions(int state, States& toEnter) const {
    for (const int child : isParallel(state) ? m_chart.childStates(state) : std::vector<int>()) {
        if (std::ranges::none_of(toEnter,
                                 [&](int entered) { return m_chart.isDescendant(entered, child); })) {
            addDescendantStatesToEnter(child, toEnter);
        }
    }
}

bool ReferenceMachine::isInFinalState(int state) const {
    const std::vector<int> children = m_chart.childStates(state);
    if (isParallel(state)) {
        return std::ranges::all_of(children, [this](int child) { return isInFinalState(child); });
    }
    return std::ranges::any_of(children, [this](int child) {
        return m_chart.states[child].kind == StateKind::Final && configuration.contains(child);
    });
}

} // namespace statewick::test

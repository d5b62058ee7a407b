#pragma once

#include "tests/core/runtime/random_chart.h"

#include <deque>
#include <map>
#include <set>

namespace statewick::test {

/// Appendix D of SCXML 1.0 under its own names, with what the chart language adds. It is slow and plain, and
/// shares no code with the runtime.
class ReferenceMachine {
public:
    using States = std::set<int>;

    /// Starts at once.
    explicit ReferenceMachine(const RandomChart& chart);
    /// Returns whether the event was accepted.
    bool send(const std::string& event);

    States configuration;
    std::vector<int> notes;
    int fuel = 3;
    bool hasEnded = false;

private:
    struct Enabled {
        int index;
        /// -1 without targets.
        int domain;
        States exitSet;
    };

    void finishMacrostep();
    /// The empty event selects eventless transitions.
    std::vector<Enabled> selectTransitions(const std::string& event) const;
    int firstEnabled(int leaf, const std::string& event) const;
    bool isEnabled(const RandomChart::Transition& transition, const std::string& event) const;
    bool isVetoed(const Enabled& enabled) const;
    std::vector<Enabled> removeConflictingTransitions(const std::vector<Enabled>& enabled) const;
    int getTransitionDomain(const RandomChart::Transition& transition) const;
    States getEffectiveTargetStates(const std::vector<int>& targets) const;
    std::vector<int> targetsOf(const RandomChart::Transition& transition) const;
    std::vector<int> initialOf(int state) const;
    /// The nearest state around `source` whose stack holds a record, or -1.
    int stackAround(int source) const;

    void microstep(const std::vector<Enabled>& enabled);
    void updateStacks(const std::vector<Enabled>& enabled);
    void exitStates(const States& states);
    void enterStates(const States& states);
    void addTargetsToEnter(const std::vector<int>& targets, int domain, States& toEnter) const;
    void addDescendantStatesToEnter(int state, States& toEnter) const;
    void addMissingRegions(int state, States& toEnter) const;
    bool isInFinalState(int state) const;

    int parentOf(int state) const { return m_chart.states[state].parent; }
    bool isParallel(int state) const { return m_chart.states[state].kind == StateKind::Parallel; }
    bool isAtomic(int state) const { return m_chart.states[state].children.empty(); }

    const RandomChart& m_chart;
    std::map<int, States> m_historyValue;
    std::map<int, std::vector<std::vector<int>>> m_stacks;
    std::deque<std::string> m_internalQueue;
};

} // namespace statewick::test

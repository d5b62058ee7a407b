#pragma once

#include "core/runtime/machine/observer.h"
#include "core/search/budget.h"
#include "core/search/choice_enumerator.h"
#include "core/search/footprints.h"

namespace statewick::search {

/// An event that took no transition where it perhaps should have: a broken `handled` rule, or a guard gap.
struct Refusal {
    /// The `handled` rule that this breaks, or else -1.
    int rule = -1;
    /// Without a rule: the state whose guards failed, with no other transition to stand in for them.
    StateIndex source = noState;
    int event = 0;
    /// Whether it was the first event of its call, which a scenario can expect to be refused.
    bool wasFirst = false;
    /// Whether another region took it.
    bool wasAccepted = false;
    // If they were asked for: what the guards read, and with a rule the active leaves.
    std::vector<std::string> values = {};
    std::vector<StateIndex> leaves = {};

    bool isSameAs(const Refusal& other) const {
        return rule == other.rule && source == other.source && event == other.event;
    }
};

/// The active states that have no active child.
std::vector<StateIndex> leavesOf(const Program& program, const MachineState& state);

/// Records the transitions, cost, refusals and footprint of one run of the step function.
class RunObserver : public Observer {
public:
    RunObserver(const Program& program, MachineState& state, ChoiceEnumerator& choices, Budget& budget,
                bool judgesRules);

    void beginGroup() { touched = m_footprints.unobserved; }
    void beginRun() {
        ++m_run;
        m_eventsTaken = 0;
        cost = 0;
        macrosteps = 0;
        resumed.clear();
        mayHaveReadEvent = false;
        hasEnteredAny = false;
        taken.clear();
        refusals.clear();
    }
    void endRun() { closeEvent(); }
    /// From now on, that event failing at the guards of that state is no refusal.
    void ignoreGuardGap(StateIndex source, int event) { m_ignoredGaps[source].push_back(event); }
    bool hasRuleAbout(int event) const { return !m_rules[event].empty(); }
    /// From now on, refusals list their values and leaves, and no guard gap is ignored.
    void describeRefusals();

    /// The variables that the runs since beginGroup() may have read or written.
    VariableSet touched = 0;

    double cost = 0;
    /// The transitions that this run took, each listed once.
    std::vector<int> taken;
    std::vector<Refusal> refusals;
    /// Whether any code ran that could read the event's params.
    bool mayHaveReadEvent = false;
    bool hasEnteredAny = false;
    int macrosteps = 0;
    /// The time that a `resume` went on with.
    std::vector<PausedTime> resumed;
    /// Called between two macrosteps, if the second is for the outcome of a task.
    std::function<void()> beforeOutcome;
    bool hasEntered(StateIndex state) const { return m_enteredIn[state] == m_run; }
    /// Whether any run so far has entered the state.
    bool hasEverEntered(StateIndex state) const { return m_enteredIn[state] != 0; }

    void eventTaken(Event event, std::span<const Value> params, bool wasRaised) override;
    void guardJudged(int transition, bool passed) override;
    void vetoed(int transition, StateIndex by) override;
    void transitionTaken(int transition) override;
    void stateExited(StateIndex state) override { touched |= m_footprints.exits[state]; }
    void stateEntered(StateIndex state) override {
        touched |= m_footprints.entries[state];
        m_enteredIn[state] = m_run;
        hasEnteredAny = true;
    }
    void stateResumed(std::span<const PausedTime> paused) override {
        resumed.insert(resumed.end(), paused.begin(), paused.end());
    }
    bool wantsPause() override { return !m_budget.spend(); }

private:
    void closeEvent() {
        if (!m_unconfirmed.empty()) {
            confirmRefusals();
        }
    }
    void confirmRefusals();
    void judgeRules(int event);
    std::vector<std::string> valuesReadBy(const Node& guard) const;

    const Program& m_program;
    const Definition& m_definition;
    MachineState& m_state;
    ChoiceEnumerator& m_choices;
    Budget& m_budget;
    Footprints m_footprints;
    /// For each event, its `handled` rules.
    std::vector<std::vector<int>> m_rules;
    std::vector<std::vector<int>> m_ignoredGaps;
    bool m_describes = false;
    /// For each transition and each state, the last run that took it or entered it.
    std::vector<std::uint64_t> m_takenIn;
    std::vector<std::uint64_t> m_enteredIn;
    std::uint64_t m_run = 0;
    int m_eventsTaken = 0;

    // Of the current event.
    Event m_event;
    bool m_isAccepted = false;
    /// The sources of the transitions that it enabled.
    std::vector<StateIndex> m_enabledSources;
    /// Refusals, unless something takes the event after all.
    std::vector<Refusal> m_unconfirmed;
};

} // namespace statewick::search

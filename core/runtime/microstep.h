#pragma once

#include "code_runner.h"

namespace statewick {

/// Takes the transitions that the selector chose: all exits, then all actions, then all entries.
class Microstep {
public:
    Microstep(const StepContext& context, CodeRunner& runner)
        : m_context(context), m_definition(context.definition), m_runner(runner) {}

    void take();
    void enterInitialStates();
    void jumpTo(StateIndex target);
    /// Returns whether there may be eventless transitions or raised events to take.
    bool completeRestore(std::span<const int> newTimers);

private:
    void updateStacks();
    void push(const Chosen& chosen);
    void remember(StateIndex owner);
    void exit(StateIndex state);
    void enterTargets(const Chosen& chosen);
    void enterPlanned(StateIndex domain, std::span<const StateIndex> targets);
    void enter(StateIndex state);
    void startTimers(StateIndex state);
    void startTimer(int transition);
    void reachFinal(StateIndex state);
    bool hasFinished(StateIndex state) const;

    const StepContext& m_context;
    const Definition& m_definition;
    CodeRunner& m_runner;
};

} // namespace statewick

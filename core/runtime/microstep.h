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

private:
    void updateStacks();
    void push(const Chosen& chosen);
    void remember(StateIndex owner);
    void exit(StateIndex state);
    void enterTargets(const Chosen& chosen);
    void enterPlanned(StateIndex domain, std::span<const StateIndex> targets);
    void enter(StateIndex state);
    void startTimers(StateIndex state);
    void reachFinal(StateIndex state);
    bool hasFinished(StateIndex state) const;

    const StepContext& m_context;
    const Definition& m_definition;
    CodeRunner& m_runner;
};

} // namespace statewick

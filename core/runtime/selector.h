#pragma once

#include "code_runner.h"

namespace statewick {

/// Picks the transitions of one microstep: selection, then vetoes, then conflicts.
class Selector {
public:
    Selector(const StepContext& context, CodeRunner& runner)
        : m_context(context), m_runner(runner), m_chosen(context.workspace.chosen) {}

    /// Leaves them in the workspace, and returns whether there are any. Kind::None selects eventless ones.
    bool select(Event event);

private:
    void selectFor(StateIndex leaf, Event event);
    void forgetVerdictsOutside(StateIndex leaf);
    bool drawAmong(std::span<const int> weighted);
    bool tryShared(int transition);
    bool tryTransition(int transition);
    bool isEnabled(int transition);
    bool meetsConditions(const Definition::Transition& transition) const;
    StateIndex stackAround(StateIndex state) const;
    void choose(int transition);
    void consultMemory(Chosen& chosen);
    bool isVetoed(const Chosen& chosen);
    void resolveConflicts();

    const StepContext& m_context;
    CodeRunner& m_runner;
    std::vector<Chosen>& m_chosen;
};

} // namespace statewick

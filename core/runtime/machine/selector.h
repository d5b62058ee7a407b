#pragma once

#include "core/runtime/machine/code_runner.h"

namespace statewick {

/// Picks the transitions of one microstep: selection, then vetoes, then conflicts.
class Selector {
public:
    Selector(const StepContext& context, CodeRunner& runner)
        : m_context(context), m_runner(runner), m_chosen(context.workspace.chosen) {}

    /// Leaves them in the workspace, and returns whether there are any. Kind::None selects eventless ones.
    bool select(Event event);

private:
    using Candidates = std::span<const Program::Route* const>;

    void selectInGeneral(Event event, const Program::Column* column);
    void selectAmong(Candidates candidates, StateIndex leaf);
    void selectAmongAnyKind(Candidates candidates, StateIndex leaf);
    void forgetVerdictsOutside(StateIndex leaf);
    bool drawAmong(Candidates weighted);
    bool tryShared(const Program::Route& route);
    bool tryTransition(const Program::Route& route);
    bool isEnabled(const Program::Route& route);
    bool meetsConditions(const Definition::Transition& transition) const;
    StateIndex stackAround(StateIndex state) const;
    void choose(const Program::Route& route);
    void consultMemory(Chosen& chosen);
    void dropVetoed();
    bool isVetoed(const Chosen& chosen);
    void resolveConflicts();

    const StepContext& m_context;
    CodeRunner& m_runner;
    std::vector<Chosen>& m_chosen;
};

// What every event goes through is defined here, for the scheduler to inline.

inline bool Selector::select(Event event) {
    m_chosen.clear();
    m_context.workspace.judged.clear();
    const Program::Column* column = m_context.program.column(event);
    if (column && !m_context.observer) [[likely]] {
        m_context.state.bits.forEachIn(column->listeners,
                                       [&](StateIndex leaf) { selectAmong(column->of(leaf), leaf); });
    } else {
        selectInGeneral(event, column);
    }
    if (m_chosen.empty()) {
        return false;
    }
    if (m_context.program.features().leaveIf || m_context.host.hooks() != Host::Hooks::None) [[unlikely]] {
        dropVetoed();
    }
    if (m_chosen.size() > 1) [[unlikely]] {
        resolveConflicts();
    }
    return !m_chosen.empty();
}

inline void Selector::selectAmong(Candidates candidates, StateIndex leaf) {
    for (auto next = candidates.begin(); next != candidates.end(); ++next) {
        const Program::Route& route = **next;
        if (!route.isPlain) [[unlikely]] {
            return selectAmongAnyKind({next, candidates.end()}, leaf);
        }
        if (route.simpleGuard.holds(m_context.variables)) {
            m_chosen.emplace_back(route);
            return;
        }
    }
}

} // namespace statewick

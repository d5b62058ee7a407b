#pragma once

#include "core/runtime/machine/code_runner.h"

namespace statewick {

/// Whether neither `except`, its active targets, an empty stack, a cooldown nor `once` disables a transition.
bool meetsExtraConditions(const Program& program, const MachineState& state, int index);

/// Picks the transitions of one microstep, as SCXML's selectTransitions does, and lets states veto them.
class Selector {
public:
    Selector(const StepContext& context, CodeRunner& runner)
        : m_context(context), m_runner(runner), m_selected(context.workspace.selected) {}

    /// Fills Workspace::selected, and returns whether it has any. Kind::None selects eventless transitions.
    bool select(Event event);

private:
    using Candidates = std::span<const Program::TransitionFacts* const>;

    /// For when there is an observer to tell, or the event has no column.
    void selectSlowly(Event event, const Program::Column* column);
    void selectAmong(Candidates candidates, StateIndex leaf);
    void selectAmongAnyKind(Candidates candidates, StateIndex leaf);
    void forgetTriedOutside(StateIndex leaf);
    /// Selects one of a choice's weighted transitions at random. Returns false if none is enabled.
    bool drawAmong(Candidates weighted);
    /// Tries a transition that several active leaves reach, evaluating its guard only once.
    bool tryShared(const Program::TransitionFacts& facts);
    bool tryTransition(const Program::TransitionFacts& facts);
    bool isEnabled(const Program::TransitionFacts& facts);
    void addSelected(const Program::TransitionFacts& facts);
    void resolveHistoryOrStack(SelectedTransition& selected);
    void dropVetoed();
    bool isVetoed(const SelectedTransition& selected);
    void removeConflictingTransitions();

    const StepContext& m_context;
    CodeRunner& m_runner;
    std::vector<SelectedTransition>& m_selected;
};

// What every event goes through is defined here, for the scheduler to inline.

inline bool Selector::select(Event event) {
    m_selected.clear();
    m_context.workspace.triedShared.clear();
    const Program::Column* column = m_context.program.column(event);
    if (column && !m_context.observer) [[likely]] {
        m_context.state.bits.forEachIn(column->listeners,
                                       [&](StateIndex leaf) { selectAmong(column->of(leaf), leaf); });
    } else {
        selectSlowly(event, column);
    }
    if (m_selected.empty()) {
        return false;
    }
    if (m_context.program.features().leaveIf || m_context.host.hooks() != Host::Hooks::None) [[unlikely]] {
        dropVetoed();
    }
    if (m_selected.size() > 1) [[unlikely]] {
        removeConflictingTransitions();
    }
    return !m_selected.empty();
}

inline void Selector::selectAmong(Candidates candidates, StateIndex leaf) {
    for (auto next = candidates.begin(); next != candidates.end(); ++next) {
        const Program::TransitionFacts& facts = **next;
        if (!facts.needsOnlySimpleGuard) [[unlikely]] {
            return selectAmongAnyKind({next, candidates.end()}, leaf);
        }
        if (facts.simpleGuard.holds(m_context.variables)) {
            m_selected.emplace_back(facts);
            return;
        }
    }
}

} // namespace statewick

#pragma once

#include "core/runtime/machine/code_runner.h"
#include "core/runtime/machine/timekeeper.h"

namespace statewick {

/// What the active states of a restored machine have to start.
struct Restarts {
    /// The timers that the save knows nothing of.
    std::vector<int> timers;
    /// The states whose tasks had not finished.
    std::vector<StateIndex> tasks;
};

/// Takes the transitions that the selector chose: all exits, then all actions, then all entries.
class Microstep {
public:
    Microstep(const StepContext& context, CodeRunner& runner)
        : m_context(context), m_definition(context.definition), m_runner(runner) {}

    void take();
    void enterInitialStates();
    void jumpTo(StateIndex target);
    /// Enters what a restored configuration lacks. Returns whether a macrostep must follow.
    bool completeRestore(const Restarts& restarts);

private:
    /// Compiled for one transition and for any number, and with and without an observer or hooks to tell.
    template <bool IsObserved, std::size_t Count>
    void takeAll(std::span<const SelectedTransition, Count> selected);
    void takeObserved();
    /// Reports the transitions, starts cooldowns, records history and updates the stacks, while the old
    /// states are active.
    void beforeExits();
    void callChangeHooks();
    void callEnterHooks();
    void reportEntry(StateIndex state);
    void updateStacks();
    void push(const SelectedTransition& selected);
    void recordHistory(StateIndex owner, StateIndex domain);
    void exitStatesInside(StateIndex domain);
    void exit(StateIndex state);
    /// Enters targets whose entry set was not worked out ahead, as when it depends on a history or a stack.
    void enterDynamicTargets(const SelectedTransition& selected);
    /// The states that `resumed` has entries for go on where their time stood.
    void enterStates(StateIndex domain, std::span<const StateIndex> targets,
                     std::span<const PausedTime> resumed = {});
    void resume(std::span<const PausedTime> paused);
    void collectResumed(std::span<const StateIndex> targets, std::vector<PausedTime>& resumed) const;
    template <bool IsObserved = true>
    void enter(const Program::StateFacts& facts);
    void afterEntry(StateIndex state, std::span<const PausedTime> paused = {});
    Timekeeper timekeeper() const { return {m_context, m_runner}; }
    void reachFinal(StateIndex state);
    bool isInFinalState(StateIndex state) const;

    const StepContext& m_context;
    const Definition& m_definition;
    CodeRunner& m_runner;
    /// Read once, because a hook may add or remove hooks in the middle of a microstep.
    const bool m_callsHooks = m_context.host.hooks() == Host::Hooks::All;
};

// What every event goes through is defined here, for the scheduler to inline.

inline void Microstep::take() {
    const std::span<const SelectedTransition> selected = m_context.workspace.selected;
    if (m_context.observer || m_callsHooks) [[unlikely]] {
        takeObserved();
    } else if (selected.size() == 1) [[likely]] {
        takeAll<false>(selected.first<1>());
    } else {
        takeAll<false>(selected);
    }
}

template <bool IsObserved, std::size_t Count>
void Microstep::takeAll(std::span<const SelectedTransition, Count> selected) {
    if (IsObserved || m_context.program.features().workBeforeExits) [[unlikely]] {
        beforeExits();
    }
    for (auto each = selected.rbegin(); each != selected.rend(); ++each) {
        if (!IsObserved && each->facts->hasNoExitWork) [[likely]] {
            m_context.state.bits.reset(each->facts->exited);
        } else if (each->domain != noState) {
            exitStatesInside(each->domain);
        }
    }
    for (const SelectedTransition& each : selected) {
        if (IsObserved && m_context.observer && m_definition.transitions[each.transition()].action) {
            m_context.observer->actionBegun(each.transition());
        }
        m_runner.run(each.facts->action, CodeOwner::ofTransition("do", each.transition()),
                     IsObserved && m_context.valueObserver);
    }
    if (IsObserved) {
        callChangeHooks();
    }
    for (const SelectedTransition& each : selected) {
        for (const Program::StateFacts* state : each.facts->entered) {
            enter<IsObserved>(*state);
        }
        if (each.facts->hasDynamicEntrySet) [[unlikely]] {
            enterDynamicTargets(each);
        }
    }
    if (IsObserved) {
        callEnterHooks();
    }
}

template <bool IsObserved>
void Microstep::enter(const Program::StateFacts& facts) {
    m_context.state.bits.set(facts.bit);
    ++m_context.state.moves;
    if (IsObserved) {
        reportEntry(facts.state);
    }
    m_runner.run(facts.entry, {"entry", facts.state}, IsObserved && m_context.valueObserver);
    if (facts.hasWorkAfterEntry) [[unlikely]] {
        afterEntry(facts.state);
    }
}

} // namespace statewick

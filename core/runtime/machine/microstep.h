#pragma once

#include "core/runtime/machine/code_runner.h"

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
    /// Compiled for one transition and for any number, and with and without an observer or hooks to tell.
    template <bool IsWatched, std::size_t Count>
    void takeAll(std::span<const Chosen, Count> chosen);
    void takeWatched();
    void beforeExits();
    void callChangeHooks();
    void callEnterHooks();
    void reportEntry(StateIndex state);
    void updateStacks();
    void push(const Chosen& chosen);
    void remember(StateIndex owner);
    void exitInside(StateIndex domain);
    void exit(StateIndex state);
    void enterUnknownTargets(const Chosen& chosen);
    void enterPlanned(StateIndex domain, std::span<const StateIndex> targets);
    template <bool IsWatched = true>
    void enter(const Program::StateFacts& facts);
    void afterEntry(StateIndex state);
    void startTimers(StateIndex state);
    void startTimer(int transition);
    void reachFinal(StateIndex state);
    bool hasFinished(StateIndex state) const;

    const StepContext& m_context;
    const Definition& m_definition;
    CodeRunner& m_runner;
    /// Settled when the microstep begins.
    const bool m_callsHooks = m_context.host.hooks() == Host::Hooks::All;
};

// What every event goes through is defined here, for the scheduler to inline.

inline void Microstep::take() {
    const std::span<const Chosen> chosen = m_context.workspace.chosen;
    if (m_context.observer || m_callsHooks) [[unlikely]] {
        takeWatched();
    } else if (chosen.size() == 1) [[likely]] {
        takeAll<false>(chosen.first<1>());
    } else {
        takeAll<false>(chosen);
    }
}

template <bool IsWatched, std::size_t Count>
void Microstep::takeAll(std::span<const Chosen, Count> chosen) {
    const Program::Features& features = m_context.program.features();
    if (IsWatched || features.history || features.stacks) [[unlikely]] {
        beforeExits();
    }
    for (auto each = chosen.rbegin(); each != chosen.rend(); ++each) {
        if (!IsWatched && each->route->exitsQuietly) [[likely]] {
            m_context.state.bits.reset(each->route->exited);
        } else if (each->domain != noState) {
            exitInside(each->domain);
        }
    }
    for (const Chosen& each : chosen) {
        if (IsWatched && m_context.observer && m_definition.transitions[each.transition()].action) {
            m_context.observer->actionBegun(each.transition());
        }
        m_runner.run(each.route->action, CodeOwner::ofTransition("do", each.transition()),
                     IsWatched && m_context.valueObserver);
    }
    if (IsWatched) {
        callChangeHooks();
    }
    for (const Chosen& each : chosen) {
        for (const Program::StateFacts* state : each.route->entered) {
            enter<IsWatched>(*state);
        }
        if (each.route->plansEntries) [[unlikely]] {
            enterUnknownTargets(each);
        }
    }
    if (IsWatched) {
        callEnterHooks();
    }
}

template <bool IsWatched>
void Microstep::enter(const Program::StateFacts& facts) {
    m_context.state.bits.set(facts.bit);
    if (IsWatched) {
        reportEntry(facts.state);
    }
    m_runner.run(facts.entry, {"entry", facts.state}, IsWatched && m_context.valueObserver);
    if (facts.hasWorkAfterEntry) [[unlikely]] {
        afterEntry(facts.state);
    }
}

} // namespace statewick

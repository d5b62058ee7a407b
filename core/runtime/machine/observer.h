#pragma once

#include "core/runtime/definition/event.h"
#include "core/runtime/definition/node.h"
#include "core/runtime/definition/state_tree.h"
#include "core/runtime/machine/ongoing.h"

namespace statewick {

/// Watches a machine step, and may read it but not call it. A machine without one pays nothing for it.
class Observer {
public:
    virtual ~Observer() = default;

    /// False spares it variableChanged(), conditionBegun(), valueRead() and conditionJudged(), so that guards
    /// and blocks run at full speed. It is read when a call begins.
    bool watchesValues = true;
    /// Whether `elapsed` is kept for every state, and not only for those that the chart asks about.
    bool timesEveryState = false;

    /// A macrostep or a raised event begins. `params` may have stale values after the event's own.
    virtual void eventTaken(Event /*event*/, std::span<const Value> /*params*/, bool /*wasRaised*/) {}
    /// Something other than its guard disabled a transition: `except`, active targets, an empty stack, a
    /// cooldown or `once`.
    virtual void transitionBlocked(int /*transition*/) {}
    virtual void guardJudged(int /*transition*/, bool /*passed*/) {}
    virtual void vetoed(int /*transition*/, StateIndex /*by*/) {}
    /// An enabled transition is left out of a draw, as its weight is not above 0.
    virtual void foundWeightless(int /*transition*/, std::int32_t /*weight*/) {}
    /// A choice drew a number. Each transition comes with the total weight up to and including its own.
    virtual void weightsDrawn(std::span<const std::pair<int, std::int32_t>> /*weights*/,
                              std::int32_t /*drawn*/) {}
    /// Comes before the exits of its microstep.
    virtual void transitionTaken(int /*transition*/) {}
    virtual void stateExited(StateIndex /*state*/) {}
    /// Comes before the transition's `do`, if it has one.
    virtual void actionBegun(int /*transition*/) {}
    virtual void stateEntered(StateIndex /*state*/) {}
    /// The state that is entered next goes on where its time stood.
    virtual void stateResumed(std::span<const PausedTime> /*paused*/) {}
    virtual void cooldownBegun(int /*transition*/, std::int64_t /*until*/) {}
    /// Comes when the clock gets there, before that instant's timers.
    virtual void cooldownEnded(int /*transition*/) {}
    virtual void variableChanged(int /*variable*/, const Value& /*before*/, const Value& /*after*/) {}
    /// A part of a save has no place in this version of the chart.
    virtual void dropped(const std::string& /*sentence*/) {}

    // The one real evaluation of an `if` or a `leaveIf`, as it happens, so that nothing is asked twice.
    virtual void conditionBegun() {}
    /// A variable, a param, an answer of the host, a random draw or the like. Blocks report some too.
    virtual void valueRead(const Node& /*node*/, std::span<const Value> /*arguments*/,
                           const Value& /*value*/) {}
    /// A part of a condition has its result. Operands come first, and the whole has the depth 0.
    virtual void conditionJudged(const Node& /*part*/, bool /*holds*/, int /*depth*/) {}

    // True stops the machine there until Machine::resume().
    /// Asked after each microstep.
    virtual bool wantsPause() { return false; }
    /// Asked when an event and the eventless transitions after it are done, whether it was accepted or not.
    virtual bool wantsPauseAfterEvent() { return false; }
};

} // namespace statewick

#pragma once

#include "core/runtime/definition/event.h"
#include "core/runtime/definition/node.h"
#include "core/runtime/definition/state_tree.h"

namespace statewick {

/// Watches a machine step, and may read it but not call it. A machine without one pays nothing for it.
class Observer {
public:
    virtual ~Observer() = default;

    /// False spares it variableChanged(), conditionBegun(), valueRead() and conditionJudged(), so that guards
    /// and blocks run at full speed. It is read when a call begins.
    bool watchesValues = true;

    /// A macrostep or a raised event begins. `params` may have stale values after the event's own.
    virtual void eventTaken(Event /*event*/, std::span<const Value> /*params*/, bool /*wasRaised*/) {}
    /// Something other than its guard disabled a transition: `except`, active targets, or an empty stack.
    virtual void transitionBlocked(int /*transition*/) {}
    virtual void guardJudged(int /*transition*/, bool /*passed*/) {}
    virtual void vetoed(int /*transition*/, StateIndex /*by*/) {}
    /// Comes before the exits of its microstep.
    virtual void transitionTaken(int /*transition*/) {}
    virtual void stateExited(StateIndex /*state*/) {}
    /// Comes before the transition's `do`, if it has one.
    virtual void actionBegun(int /*transition*/) {}
    virtual void stateEntered(StateIndex /*state*/) {}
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

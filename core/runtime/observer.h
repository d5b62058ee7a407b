#pragma once

#include "event.h"
#include "state_tree.h"

namespace statewick {

/// Watches a machine step, and may read it but not call it. A machine without one pays nothing for it.
class Observer {
public:
    virtual ~Observer() = default;

    /// The start, or an event from either queue, a timer or a tick. `params` may run on past the event's own.
    virtual void eventTaken(Event /*event*/, std::span<const Value> /*params*/, bool /*wasRaised*/) {}
    virtual void guardJudged(int /*transition*/, bool /*passed*/) {}
    virtual void vetoed(int /*transition*/, StateIndex /*by*/) {}
    /// Comes before the exits of its microstep.
    virtual void transitionTaken(int /*transition*/) {}
    virtual void stateExited(StateIndex /*state*/) {}
    virtual void stateEntered(StateIndex /*state*/) {}
    virtual void variableChanged(int /*variable*/, const Value& /*before*/, const Value& /*after*/) {}

    /// Asked after each microstep. True stops the machine there until Machine::resume().
    virtual bool wantsPause() { return false; }
};

} // namespace statewick

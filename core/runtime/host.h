#pragma once

#include "state_tree.h"
#include "value.h"

#include <span>

namespace statewick {

/// Something went wrong while running. The machine goes on.
struct Fault {
    enum class Kind : std::uint8_t { Code, RefusedInput, Runaway, StackOverflow };

    Kind kind;
    std::string message;
    /// Where it happened, if in the chart: a state or a transition, and the key that holds the code.
    StateIndex state = noState;
    int transition = -1;
    const char* key = "";
};

/// Everything that a machine asks of the world or tells it. Functions, events, states and transitions
/// are indices into the Definition. A call on the machine from inside one of these is queued.
class Host {
public:
    virtual ~Host() = default;

    /// With no answer, the query's declared `value` stands.
    virtual std::optional<Value> query(int /*function*/, std::span<const Value> /*arguments*/) { return {}; }
    virtual void command(int /*function*/, std::span<const Value> /*arguments*/) {}
    /// A `send … to` another agent, or to nobody.
    virtual void message(int /*event*/, const Value& /*recipient*/, std::span<const Value> /*params*/) {}
    virtual void log(const Value& /*value*/) {}
    virtual void fault(const Fault& /*fault*/) {}
    /// The leave hook: asked of each state that a transition would leave, innermost first. False vetoes.
    virtual bool mayLeave(int /*transition*/, StateIndex /*state*/) { return true; }
    /// The agent that `self` means. With no answer, it is the chart's name.
    virtual std::optional<Value> self() { return {}; }

    // With no answer to these, the machine's own generator is used.
    virtual std::optional<std::int32_t> random(std::int32_t /*low*/, std::int32_t /*high*/) { return {}; }
    virtual std::optional<bool> chance(double /*probability*/) { return {}; }
};

} // namespace statewick

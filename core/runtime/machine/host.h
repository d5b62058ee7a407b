#pragma once

#include "core/runtime/definition/state_tree.h"
#include "core/runtime/definition/value.h"
#include "core/runtime/machine/ongoing.h"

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

/// A state that is left or entered, or the target of a transition, as a hook sees it.
struct StateChange {
    StateIndex state = noState;
    /// -1 for the start, a jump and a restore, which have no source and no target either.
    int transition = -1;
    /// For a wildcard, the first active leaf that it covers.
    StateIndex source = noState;
    /// The first target. For a `pop`, the first leaf that it goes back to.
    StateIndex target = noState;
};

/// Everything that a machine asks of the world or tells it. Functions, events, states and transitions
/// are indices into the Definition. A call on the machine from inside one of these is queued.
class Host {
public:
    /// Which hooks a machine calls. It is faster with fewer.
    enum class Hooks : std::uint8_t {
        None,
        MayLeave,
        All, ///< leaving(), changed(), entered() and progressed()
    };

    Host() = default;
    constexpr explicit Host(Hooks hooks) : m_hooks(hooks) {}
    virtual ~Host() = default;

    Hooks hooks() const { return m_hooks; }
    void setHooks(Hooks hooks) { m_hooks = hooks; }
    /// Whether warning() is called. Each is given once for a chart, so only a host that shows them should
    /// ask.
    bool hearsWarnings() const { return m_hearsWarnings; }
    void setHearsWarnings(bool hears) { m_hearsWarnings = hears; }

    /// Answers a query of the chart. With no answer, the query's declared `value` is used.
    virtual std::optional<Value> query(int /*function*/, std::span<const Value> /*arguments*/) { return {}; }
    /// The same where nothing is really happening, as in Machine::can().
    virtual std::optional<Value> peek(int function, std::span<const Value> arguments) {
        return query(function, arguments);
    }
    virtual void command(int /*function*/, std::span<const Value> /*arguments*/) {}
    /// Starts a task. Give its outcome to Machine::finishTask(), during this call or later.
    virtual void startTask(TaskId /*task*/, int /*function*/, std::span<const Value> /*arguments*/) {}
    /// The state of a running task is being left, or the machine is being restored or reset.
    virtual void cancelTask(TaskId /*task*/, int /*function*/) {}
    /// The player's language for a text. With no answer, or an empty one, the text stays as it is.
    virtual std::string translate(std::string_view /*text*/) { return {}; }
    /// A `send … to` another agent, or to nobody.
    virtual void message(int /*event*/, const Value& /*recipient*/, std::span<const Value> /*params*/) {}
    virtual void log(const Value& /*value*/) {}
    virtual void fault(const Fault& /*fault*/) {}
    /// The game did something that works, but that no proof of the chart covers.
    virtual void warning(const std::string& /*message*/) {}
    /// The leave hook: asked of each state that a transition would leave, innermost first. False vetoes.
    virtual bool mayLeave(int /*transition*/, StateIndex /*state*/) { return true; }
    /// Called in place of mayLeave() under Hooks::All, with the source and the target as well.
    virtual bool leaving(const StateChange& change) { return mayLeave(change.transition, change.state); }
    /// For each transition with a target, after the `do` blocks of its microstep and before the entries.
    virtual void changed(const StateChange& /*change*/) {}
    /// For each state entered, in that order, after the `entry` blocks of its microstep.
    virtual void entered(const StateChange& /*change*/) {}
    /// A transition was taken, or a `tick` block ran.
    virtual void progressed() {}
    /// The agent that `self` means. With no answer, it is the chart's name.
    virtual std::optional<Value> self() { return {}; }

    // With no answer to these, the machine's own generator is used.
    virtual std::optional<std::int32_t> random(std::int32_t /*low*/, std::int32_t /*high*/) { return {}; }
    virtual std::optional<bool> chance(double /*probability*/) { return {}; }

private:
    Hooks m_hooks = Hooks::MayLeave;
    bool m_hearsWarnings = false;
};

} // namespace statewick

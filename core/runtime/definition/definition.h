#pragma once

#include "core/runtime/definition/node.h"
#include "core/runtime/definition/state_tree.h"

#include <span>

namespace statewick {

/// A correct chart, resolved: includes inlined, multi-from expanded, code as typed trees.
/// Engine JSON stores exactly this.
struct Definition {
    /// A variable, a param, or what a query returns.
    struct Field {
        std::string name;
        Type type = Type::Int;
        std::optional<Value> value = {};
        std::optional<Value> min = {};
        std::optional<Value> max = {};
        std::string id = {};

        /// The nearest value within `min` and `max`. `given` must have this field's type.
        Value clamped(Value given) const;
        Value initialValue() const { return clamped(value.value_or(Value::zero(type))); }
    };

    struct Constant {
        std::string name;
        Type type = Type::Int;
        bool isList = false;
        std::vector<Value> values = {};
    };

    struct Event {
        std::string name;
        std::vector<Field> params = {};
        bool isPrivate = false;
    };

    struct HostFunction {
        std::string name;
        std::vector<Field> params = {};
        /// What a query returns. A command returns nothing.
        std::optional<Field> result = {};
    };

    struct NamedCode {
        std::string name;
        SharedCode code = {};
    };

    /// A state's kind and code. Its name and parent are in `tree`, under the same index.
    struct State {
        std::string id;
        StateKind kind = StateKind::Ordinary;
        Outcome outcome = Outcome::Success;
        /// What a parent starts in, or a history's default.
        std::vector<StateIndex> initial = {};
        SharedCode entry = {};
        SharedCode exit = {};
        SharedCode tick = {};
        SharedCode leaveIf = {};
        std::optional<Json> data = {};
    };

    /// One item of a transition's `on`: an event's name, `*`, `@tick`, or the finishing of a state.
    struct Trigger {
        enum class Kind : std::uint8_t { Named, Any, Tick, Done };

        Kind kind = Kind::Named;
        /// Matches this event, and those that continue it after a dot.
        std::string name = {};
        StateIndex doneState = noState;
    };

    struct Transition {
        /// A transition with several sources becomes one for each, and they share the id.
        std::string id;
        StateIndex source = rootState;
        std::vector<StateIndex> targets;
        std::vector<Trigger> triggers;
        SharedCode after;
        SharedCode guard;
        SharedCode action;
        SharedCode weight;
        std::vector<StateIndex> except;
        bool wildcard = false;
        bool first = false;
        bool internal = false;
        bool reenter = false;
        bool force = false;
        bool push = false;
        bool pop = false;
        bool forget = false;
        double cost = 1;

        bool isEventless() const { return triggers.empty() && !after; }
        /// Whether it is a wildcard that is disabled while all its targets are active.
        bool sparesItsTargets() const { return wildcard && !reenter && !targets.empty(); }
    };

    /// Something that the designer claims about the chart, for the verifier to prove.
    struct Rule {
        RuleKind kind = RuleKind::Always;
        /// For `handled`, its `while`, which may be absent.
        SharedCode condition = {};
        std::string event = {};
        std::string note = {};
    };

    std::string id;
    std::string name;
    Pacing pacing = Pacing::Immediate;
    /// Milliseconds between ticks. With 0, there is one tick at the end of each advance.
    std::int32_t tickEvery = 0;
    /// Whether the game may send events that the chart does not declare.
    bool openEvents = false;
    std::vector<Field> variables;
    std::vector<Constant> constants;
    std::vector<Event> events;
    /// Each name that some event gives a param, once.
    std::vector<Field> params;
    std::vector<HostFunction> host;
    std::vector<NamedCode> guards;
    std::vector<NamedCode> actions;
    StateTree tree;
    std::vector<State> states;
    std::vector<Transition> transitions;
    std::vector<Rule> rules;

    StateKind kindOf(StateIndex state) const { return states[state].kind; }
    bool isParallel(StateIndex state) const { return kindOf(state) == StateKind::Parallel; }
    bool isRegion(StateIndex state) const {
        return state != rootState && isParallel(tree.parent(state)) && !isHistory(kindOf(state));
    }

    /// SCXML's transition domain: the innermost state that a transition to these targets does not leave.
    StateIndex domainOf(const Transition& transition, std::span<const StateIndex> targets) const;

    /// Two of these states that cannot be entered together, if there are any.
    std::optional<std::pair<StateIndex, StateIndex>> findClash(std::span<const StateIndex> targets) const;

    /// "Patrol → Chase on noise", for messages.
    std::string describe(const Transition& transition) const;
    std::string describe(const Trigger& trigger) const;
};

/// Whether `on: pattern` takes the event called `name`.
bool coversEvent(std::string_view pattern, std::string_view name);

/// Whether a name belongs to the events that the machine makes itself.
bool isBuiltInEvent(std::string_view name);

} // namespace statewick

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

        /// `given` has this field's type.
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
        /// A query has one; a command has none.
        std::optional<Field> result = {};
    };

    struct NamedCode {
        std::string name;
        SharedCode code = {};
    };

    /// Its name and parent are in `tree`.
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

    struct Trigger {
        enum class Kind : std::uint8_t { Named, Any, Tick, Done };

        Kind kind = Kind::Named;
        /// Matches this event, and those that continue it after a dot.
        std::string name = {};
        StateIndex doneState = noState;
    };

    struct Transition {
        /// The sources of a multi-from have the same id.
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
        /// A wildcard that is off while all its targets are active.
        bool sparesItsTargets() const { return wildcard && !reenter && !targets.empty(); }
    };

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
    /// 0 ticks once at the end of each advance.
    std::int32_t tickEvery = 0;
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

    /// The innermost state that a transition to these targets does not leave.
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

#pragma once

#include "core/runtime/definition/node.h"
#include "core/runtime/definition/state_tree.h"

#include <functional>
#include <span>

namespace statewick {

/// A correct chart, resolved: includes inlined, multi-from expanded, code as typed trees.
/// Engine JSON stores exactly this.
struct Definition {
    /// Ids that an earlier save may know an element by: one that a file repeats, or one that format 1
    /// derived.
    using FormerIds = std::vector<std::string>;

    /// A type whose values are these names, held as strings.
    struct Enumeration {
        struct Item {
            std::string name;
            std::string id = {};
        };
        std::string name;
        std::vector<Item> values = {};

        bool has(std::string_view value) const;
        /// "calm, angry", for messages.
        std::string listOfValues() const;
    };

    /// A variable, a param, or what a query returns.
    struct Field {
        std::string name;
        Type type = Type::Int;
        std::optional<Value> value = {};
        std::optional<Value> min = {};
        std::optional<Value> max = {};
        std::string id = {};
        /// The index of its enum, or -1.
        int enumeration = -1;
        InputKind input = InputKind::None;
        bool isTranslated = false;
        FormerIds formerIds = {};
        /// Whether it is an input only because the chart never writes it. An export does not say.
        bool isInferredInput = false;

        /// Whether some values of its type do not suit it.
        bool isRestricted() const { return min || max || enumeration >= 0; }
        bool isInRange(const Value& given) const { return (!min && !max) || clamped(given) == given; }
        /// The nearest value within `min` and `max`. `given` must have this field's type.
        Value clamped(Value given) const;
        Value initialValue() const { return clamped(value.value_or(Value::zero(type))); }
    };

    struct Constant {
        std::string name;
        Type type = Type::Int;
        bool isList = false;
        std::vector<Value> values = {};
        int enumeration = -1;
    };

    struct Event {
        std::string name;
        std::vector<Field> params = {};
        bool isPrivate = false;
        std::string id = {};
    };

    struct HostFunction {
        std::string name;
        std::vector<Field> params = {};
        /// What a query returns. A command returns nothing.
        std::optional<Field> result = {};
        bool isTask = false;
        bool canFail = true;
        /// The queries whose answers a command is meant to change, so that a loop around it can end.
        std::vector<int> changes = {};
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
        /// A Command node.
        SharedCode task = {};
        /// Whether code asks for its `elapsed`.
        bool isTimed = false;
        FormerIds formerIds = {};
        /// Whether the designer says that it may stay active for ever.
        bool rests = false;
    };

    /// One item of a transition's `on`: an event's name, `*`, `@tick`, `@failed`, or the finishing of a
    /// state.
    struct Trigger {
        enum class Kind : std::uint8_t { Named, Any, Tick, Done, Failed };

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
        /// The delay of an `after`, or of an `every` if it `repeats`.
        SharedCode after;
        SharedCode guard;
        SharedCode action;
        SharedCode weight;
        SharedCode cooldown;
        std::vector<StateIndex> except;
        bool wildcard = false;
        bool first = false;
        bool internal = false;
        bool reenter = false;
        bool force = false;
        bool push = false;
        bool pop = false;
        bool forget = false;
        bool repeats = false;
        bool once = false;
        bool resume = false;
        double cost = 1;
        FormerIds formerIds;

        bool isEventless() const { return triggers.empty() && !after; }
        /// Whether taking it turns it off, for a while or for good.
        bool isRationed() const { return once || cooldown; }
        const char* delayKey() const { return repeats ? "every" : "after"; }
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
        /// The including state, for a rule of an included chart. The condition already allows for it, except
        /// that of `alwaysPossible`, which is claimed only of the moments when this state is active.
        StateIndex scope = rootState;
    };

    /// An instant at which an eventless guard of `source` may turn true: when `elapsed(state)` reaches `at`.
    struct Alarm {
        StateIndex source = rootState;
        StateIndex state = rootState;
        std::int32_t at = 0;
        // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 of an ordering for a pointer.
        auto operator<=>(const Alarm&) const = default;
    };

    /// What differs in one variant. Constants and variables are given by index.
    struct Variant {
        std::string name;
        std::vector<std::pair<int, std::vector<Value>>> constants = {};
        std::vector<std::pair<int, Value>> variables = {};
        /// All of them, in place of the definition's.
        std::vector<Alarm> alarms = {};
    };

    std::string id;
    std::string name;
    Pacing pacing = Pacing::Immediate;
    /// Milliseconds between ticks. With 0, there is one tick at the end of each advance.
    std::int32_t tickEvery = 0;
    /// Whether the game may send events that the chart does not declare.
    bool openEvents = false;
    /// False for an export of format 1, which does not say which variables are inputs.
    bool marksInputs = true;
    std::vector<Enumeration> enums;
    std::vector<Field> variables;
    std::vector<Constant> constants;
    std::vector<Event> events;
    /// Each name that some event gives a param, once. Its initial value stands in where an event has none.
    std::vector<Field> params;
    std::vector<HostFunction> host;
    std::vector<NamedCode> guards;
    std::vector<NamedCode> actions;
    StateTree tree;
    std::vector<State> states;
    std::vector<Transition> transitions;
    std::vector<Rule> rules;
    std::vector<Alarm> alarms;
    std::vector<Variant> variants;

    /// This definition with the values of one of its variants, and no variants of its own.
    Definition inVariant(const Variant& variant) const;
    /// Whether a value of the field's type is one that its enum has, if it has an enum.
    bool admits(const Field& field, const Value& value) const {
        return field.enumeration < 0 || enums[field.enumeration].has(value.text());
    }
    /// The host function that a state's `task` calls.
    int taskOf(StateIndex state) const { return states[state].task->tree.index; }
    /// Visits each piece of code. What the sources of a multi-from share comes once.
    void forEachCode(const std::function<void(const Code&)>& visit) const;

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

/// What a save knows an event, a param or an enum's value by: its id, or else its name.
template <class Named>
const std::string& identityOf(const Named& named) {
    return named.id.empty() ? named.name : named.id;
}

/// Whether `on: pattern` takes the event called `name`.
bool coversEvent(std::string_view pattern, std::string_view name);

/// Whether a name belongs to the events that the machine makes itself.
bool isBuiltInEvent(std::string_view name);

} // namespace statewick

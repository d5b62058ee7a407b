#pragma once

#include "core/runtime/machine/machine.h"

namespace statewick::inline analysis {

/// One thing that a game, a scenario or a designer does to a machine. A run is a list of these, and the same
/// list always gives the same run. They name things, so they outlast an edit to the chart.
struct Input {
    enum class Kind : std::uint8_t {
        Start,
        Send,
        Step,
        Wait,
        Set,
        Stub,
        Seed,
        Roll,
        Jump,
        Restore,
        Edit,
        Failure,
        Variant,
        Finish,
        Fail,
        Checkpoint,
        Reset,
        Self,
        Translate,
        Veto,
        Fault,
        Spawn,
        Destroy
    };

    /// A param of an event; or, without a name, an argument of a query.
    struct Argument {
        std::string name;
        Value value;
    };
    using Arguments = std::vector<Argument>;

    static Input start() { return {Kind::Start}; }
    static Input send(std::string event, Arguments params = {}) {
        return {Kind::Send, std::move(event), std::move(params)};
    }
    static Input step() { return {Kind::Step}; }
    static Input wait(std::int64_t milliseconds) { return {.kind = Kind::Wait, .amount = milliseconds}; }
    static Input set(std::string variable, Value value) {
        return {Kind::Set, std::move(variable), {}, std::move(value)};
    }
    /// With no arguments, it answers for all.
    static Input stub(std::string query, Value answer, Arguments arguments = {}) {
        return {Kind::Stub, std::move(query), std::move(arguments), std::move(answer)};
    }
    /// A stub for the calls that have these arguments.
    static Input stubFor(std::string query, std::span<const Value> arguments, Value answer) {
        Input input = stub(std::move(query), std::move(answer));
        for (const Value& argument : arguments) {
            input.arguments.push_back({{}, argument});
        }
        return input;
    }
    static Input seed(std::int64_t seed) { return {.kind = Kind::Seed, .amount = seed}; }
    /// Fixes the result of a coming draw: an int for `random` or a weighted choice, a bool for `chance`.
    static Input roll(Value result) { return {.kind = Kind::Roll, .value = std::move(result)}; }
    static Input jump(std::string stateId) { return {Kind::Jump, std::move(stateId)}; }
    static Input restore(std::string save) { return {.kind = Kind::Restore, .value = std::move(save)}; }
    /// Puts the machine where a save has it, as if it had come there by itself.
    static Input checkpoint(std::string save) { return {.kind = Kind::Checkpoint, .value = std::move(save)}; }
    static Input reset() { return {Kind::Reset}; }
    /// Gives the machine's own name.
    static Input self(std::string name) { return {Kind::Self, std::move(name)}; }
    static Input translate(std::string text, std::string translation) {
        return {Kind::Translate, std::move(text), {}, std::move(translation)};
    }
    /// Only inside a leave hook.
    static Input veto() { return {Kind::Veto}; }
    /// A fault that a game met, and that no other input would bring about.
    static Input fault(std::string message) { return {Kind::Fault, std::move(message)}; }
    /// Only before the start. "" is the chart itself.
    static Input variant(std::string name) { return {Kind::Variant, std::move(name)}; }
    /// Ends a running task of this name: the oldest, or the one that comes after `older` others. If `value`
    /// is
    /// given a state's id, it is that state's.
    static Input finishTask(std::string task, bool succeeded, std::int64_t older = 0) {
        return {.kind = succeeded ? Kind::Finish : Kind::Fail, .name = std::move(task), .amount = older};
    }
    /// Carries on under another version of the chart.
    static Input edit(std::shared_ptr<const Program> program) {
        return {.kind = Kind::Edit, .program = std::move(program)};
    }
    /// Only makes a row of the log, where a scenario did not get what it expected.
    static Input failure(std::string title, std::string message) {
        return {Kind::Failure, std::move(title), {}, std::move(message)};
    }

    // These two are for worlds.
    static Input spawn(std::string templateName, std::string agent, std::string variant = {}) {
        return {.kind = Kind::Spawn,
                .name = std::move(templateName),
                .value = std::move(variant),
                .agent = std::move(agent)};
    }
    static Input destroy(std::string agent) { return {.kind = Kind::Destroy, .agent = std::move(agent)}; }

    /// This input, to be applied inside a coming callback.
    Input inside(std::string call, int callsToPass = 0) const {
        Input waiting = *this;
        waiting.during = std::move(call);
        waiting.callsBefore = callsToPass;
        return waiting;
    }

    bool endsATask() const { return kind == Kind::Finish || kind == Kind::Fail; }
    /// Whether it is a call in which the machine may take a step.
    bool mayStep() const {
        return during.empty() && (kind <= Kind::Wait || kind == Kind::Jump || kind == Kind::Restore ||
                                  kind == Kind::Checkpoint || endsATask());
    }

    /// The arguments as Machine::send() takes them. The names point into this input.
    std::vector<NamedValue> namedArguments() const {
        std::vector<NamedValue> named;
        named.reserve(arguments.size());
        for (const Argument& argument : arguments) {
            named.push_back({argument.name, argument.value});
        }
        return named;
    }
    std::vector<Value> argumentValues() const {
        std::vector<Value> values;
        values.reserve(arguments.size());
        for (const Argument& argument : arguments) {
            values.push_back(argument.value);
        }
        return values;
    }

    Kind kind = Kind::Start;
    std::string name = {};
    Arguments arguments = {};
    Value value = {};
    /// The milliseconds of a Wait, a seed, or how many older tasks to pass over.
    std::int64_t amount = 0;
    std::shared_ptr<const Program> program = {};
    /// In a world, whom it is for.
    std::string agent = {};
    /// Of a Send.
    Value sender = Value::nobody();
    /// Unless empty, the input waits for a coming callback, and is applied inside it. This is the name of one
    /// of the chart's game calls, or else comes from callbackName().
    std::string during = {};
    /// How many such calls come before that one.
    int callsBefore = 0;
};

} // namespace statewick::inline analysis

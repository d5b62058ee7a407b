#include "core/debug/scenario_words.h"

#include "core/base/text.h"
#include "core/expr/lexer.h"
#include "core/scenario/tasks.h"
#include "core/scenario/wording.h"

namespace statewick::inline analysis {
namespace {

std::string writtenEvent(const Input& input, const Program& program) {
    const int event = program.findEvent(input.name);
    const std::span<const Definition::Field> params =
        event < 0 ? std::span<const Definition::Field>() : program.definition().events[event].params;
    std::vector<std::string> texts;
    for (const Input::Argument& argument : input.arguments) {
        const auto param = std::ranges::find(params, argument.name, &Definition::Field::name);
        texts.push_back(argument.name + ": " +
                        (param == params.end()
                             ? toLiteral(argument.value)
                             : describeValue(program.definition(), *param, argument.value)));
    }
    return spellEventName(input.name) + (texts.empty() ? "" : '(' + join(texts, ", ") + ')');
}

/// An expression can name `Jab.swings`, but not the local of a state whose name needs quotes or a path.
bool expressionCanName(const std::string& variable) {
    const std::vector<std::string> parts = split(variable, '.');
    return parts.size() == 1 || (parts.size() == 2 && isIdentifier(parts[0]) && !isReservedWord(parts[0]));
}

std::string writtenSetting(const Input& input, const Program& program) {
    const Definition& definition = program.definition();
    const int index = program.findVariable(input.name);
    return (expressionCanName(input.name) ? input.name : toLiteral(Value(input.name))) + " = " +
           (index < 0 ? toLiteral(input.value)
                      : describeValue(definition, definition.variables[index], input.value));
}

std::string writtenStub(const Input& input, const Program& program) {
    const Definition& definition = program.definition();
    const int index = program.findHostFunction(input.name);
    const Definition::Field result =
        index < 0 ? Definition::Field() : definition.host[index].result.value_or(Definition::Field());
    return (input.arguments.empty() ? input.name
                                    : describeCall(program, input.name, input.argumentValues())) +
           " = " + describeValue(definition, result, input.value);
}

std::string writtenTask(const Input& input, const Machine& machine) {
    const std::int64_t older = tasksOlderThan(input, machine);
    return older == 0 ? input.name : input.name + ' ' + std::to_string(older + 1);
}

} // namespace

std::string writtenDuration(std::int64_t milliseconds) {
    const bool isWholeSeconds = milliseconds > 0 && milliseconds % 1000 == 0;
    return isWholeSeconds ? std::to_string(milliseconds / 1000) + 's' : std::to_string(milliseconds) + "ms";
}

std::string writtenName(const std::string& name) {
    return isIdentifier(name) ? name : toLiteral(Value(name));
}

std::string scenarioLineFor(const Input& input, const Machine& machine) {
    switch (input.kind) {
    case Input::Kind::Send:
        return "send " + writtenEvent(input, machine.program());
    case Input::Kind::Set:
        return (machine.status() == Status::NotStarted ? "setup " : "set ") +
               writtenSetting(input, machine.program());
    case Input::Kind::Stub:
        return "stub " + writtenStub(input, machine.program());
    case Input::Kind::Finish:
        return "finish " + writtenTask(input, machine);
    case Input::Kind::Fail:
        return "fail " + writtenTask(input, machine);
    default:
        return scenarioLineFor(input);
    }
}

std::string scenarioLineFor(const Input& input) {
    switch (input.kind) {
    case Input::Kind::Step:
        return "step";
    case Input::Kind::Wait:
        return "wait " + writtenDuration(input.amount);
    case Input::Kind::Variant:
        return input.name.empty() ? "" : "variant " + writtenName(input.name);
    case Input::Kind::Seed:
        return "seed " + std::to_string(input.amount);
    case Input::Kind::Roll:
        return "roll " + toLiteral(input.value);
    case Input::Kind::Spawn:
        return "spawn " + writtenName(input.name) + " as " + writtenName(input.agent) +
               (input.value.text().empty() ? "" : " variant " + writtenName(std::string(input.value.text())));
    case Input::Kind::Destroy:
        return "destroy " + writtenName(input.agent);
    case Input::Kind::Restore:
        return "restore " + std::string(input.value.text());
    default:
        return {};
    }
}

std::string chartLineFor(std::string_view file) {
    const bool needsQuotes = file.find_first_of("#'\"") != std::string_view::npos;
    return "chart " + (needsQuotes ? toLiteral(Value(std::string(file))) : std::string(file)) + '\n';
}

std::vector<std::string> factsOf(const Machine& machine, bool withStates,
                                 std::span<const Value> variablesBefore) {
    const Definition& definition = machine.program().definition();
    std::vector<std::string> facts;
    for (const StateIndex leaf : withStates ? machine.activeLeaves() : std::vector<StateIndex>()) {
        facts.push_back("in(" + spellStateReference(definition.tree.shortestReference(leaf)) + ')');
    }
    for (std::size_t index = 0; index < definition.variables.size(); ++index) {
        const Value& value = machine.variables()[index];
        const Definition::Field& variable = definition.variables[index];
        if ((variablesBefore.empty() || value != variablesBefore[index]) && canBeWritten(value) &&
            expressionCanName(variable.name)) {
            facts.push_back(variable.name + " == " + describeValue(definition, variable, value));
        }
    }
    return facts;
}

} // namespace statewick::inline analysis

#include "core/debug/scenario_words.h"

#include "core/base/text.h"
#include "core/expr/lexer.h"
#include "core/scenario/wording.h"

namespace statewick::inline analysis {
namespace {

std::string writtenArguments(const Input::Arguments& arguments) {
    std::vector<std::string> texts;
    for (const Input::Argument& argument : arguments) {
        texts.push_back((argument.name.empty() ? "" : argument.name + ": ") + toLiteral(argument.value));
    }
    return texts.empty() ? "" : '(' + join(texts, ", ") + ')';
}

} // namespace

std::string writtenDuration(std::int64_t milliseconds) {
    const bool isWholeSeconds = milliseconds > 0 && milliseconds % 1000 == 0;
    return isWholeSeconds ? std::to_string(milliseconds / 1000) + 's' : std::to_string(milliseconds) + "ms";
}

std::string writtenName(const std::string& name) {
    return isIdentifier(name) ? name : toLiteral(Value(name));
}

std::string scenarioLineFor(const Input& input, bool hasStarted) {
    switch (input.kind) {
    case Input::Kind::Send:
        return "send " + spellEventName(input.name) + writtenArguments(input.arguments);
    case Input::Kind::Variant:
        return "variant " + writtenName(input.name);
    case Input::Kind::Finish:
    case Input::Kind::Fail:
        return (input.kind == Input::Kind::Finish ? "finish " : "fail ") + input.name +
               (input.amount == 0 ? "" : ' ' + std::to_string(input.amount + 1));
    case Input::Kind::Step:
        return "step";
    case Input::Kind::Wait:
        return "wait " + writtenDuration(input.amount);
    case Input::Kind::Set:
        return (hasStarted ? "set " : "setup ") + input.name + " = " + toLiteral(input.value);
    case Input::Kind::Stub:
        return "stub " + input.name + writtenArguments(input.arguments) + " = " + toLiteral(input.value);
    case Input::Kind::Seed:
        return "seed " + std::to_string(input.amount);
    case Input::Kind::Roll:
        return "roll " + toLiteral(input.value);
    case Input::Kind::Spawn:
        return "spawn " + writtenName(input.name) + " as " + writtenName(input.agent);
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
        if ((variablesBefore.empty() || value != variablesBefore[index]) && canBeWritten(value)) {
            facts.push_back(definition.variables[index].name + " == " + toLiteral(value));
        }
    }
    return facts;
}

} // namespace statewick::inline analysis

#include "core/debug/scenario_words.h"

#include "core/base/text.h"
#include "core/expr/lexer.h"
#include "core/scenario/tasks.h"
#include "core/scenario/wording.h"

namespace statewick::inline analysis {
namespace {

std::string writtenTask(const Input& input, const Machine& machine) {
    // A line that waits is written when nobody knows which place a state's task will have.
    const Definition& definition = machine.program().definition();
    const auto state = std::ranges::find(definition.states.begin() + 1, definition.states.end(),
                                         input.value.text(), &Definition::State::id);
    if (!input.during.empty() && state != definition.states.end()) {
        const auto index = static_cast<StateIndex>(state - definition.states.begin());
        return input.name + " in " + spellStateReference(definition.tree.shortestReference(index));
    }
    return writtenOrdinal(input.name, input.during.empty() ? tasksOlderThan(input, machine) : input.amount);
}

std::string writtenInstruction(const Input& input, const Machine& machine) {
    switch (input.kind) {
    case Input::Kind::Send:
        return "send " + writtenEvent(input, machine.program());
    case Input::Kind::Set:
        return (machine.status() == Status::NotStarted && input.during.empty() ? "setup " : "set ") +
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

} // namespace

std::string writtenDuration(std::int64_t milliseconds) {
    const bool isWholeSeconds = milliseconds > 0 && milliseconds % 1000 == 0;
    return isWholeSeconds ? std::to_string(milliseconds / 1000) + 's' : std::to_string(milliseconds) + "ms";
}

std::string scenarioLineFor(const Input& input, const Machine& machine) {
    const std::string instruction = writtenInstruction(input, machine);
    return input.during.empty()
               ? instruction
               : "during " + writtenOrdinal(input.during, input.callsBefore) + ": " + instruction;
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
    case Input::Kind::Checkpoint:
        return "checkpoint " + std::string(input.value.text());
    case Input::Kind::Reset:
        return "reset";
    case Input::Kind::Self:
        return "self " + writtenName(input.name);
    case Input::Kind::Translate:
        return "translate " + toLiteral(Value(input.name)) + " = " + toLiteral(input.value);
    case Input::Kind::Veto:
        return "veto";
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

#include "core/scenario/input_text.h"

#include "core/base/text.h"
#include "core/expr/lexer.h"
#include "core/scenario/wording.h"

#include <algorithm>

namespace statewick::inline analysis {

std::string writtenName(const std::string& name) {
    return isIdentifier(name) ? name : toLiteral(Value(name));
}

std::string writtenSender(const Value& sender, const Value& self) {
    if (sender == self) {
        return "self";
    }
    const std::string name(sender.text());
    return name == "self" || name == "nobody" ? toLiteral(Value(name)) : writtenName(name);
}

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
    // An agent of a world is not called what its chart is.
    const Value self = input.agent.empty() ? program.defaultSelf() : Value::agent(input.agent);
    return spellEventName(input.name) + (texts.empty() ? "" : '(' + join(texts, ", ") + ')') +
           (input.sender == Value::nobody() ? "" : " from " + writtenSender(input.sender, self));
}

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

std::string writtenOrdinal(const std::string& name, std::int64_t before) {
    return before == 0 ? name : name + ' ' + std::to_string(before + 1);
}

} // namespace statewick::inline analysis

#include "core/runtime/recording/recorded_words.h"

#include <algorithm>
#include <cmath>

namespace statewick::recorded {
namespace {

bool isUnwritable(char byte) {
    return static_cast<unsigned char>(byte) < ' ' && byte != '\t' && byte != '\n';
}

bool isWord(std::string_view name) {
    constexpr std::string_view digitsAndLetters =
        "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
    return !name.empty() && name.front() > '9' &&
           name.find_first_not_of(digitsAndLetters) == std::string_view::npos;
}

} // namespace

bool canBeWritten(const Value& value) {
    return std::ranges::none_of(value.text(), isUnwritable);
}

std::string inQuotes(std::string_view text) {
    std::string plain(text);
    std::ranges::replace_if(plain, isUnwritable, ' ');
    return toLiteral(Value(std::move(plain)));
}

std::string nameOf(std::string_view name) {
    return isWord(name) ? std::string(name) : inQuotes(name);
}

std::string valueOf(const Value& value) {
    if (value.type() == Type::Float && !std::isfinite(value.asFloat())) {
        // No literal gives these, but a product does.
        return std::isnan(value.asFloat()) ? "1e308 * 10.0 * 0.0"
               : value.asFloat() < 0       ? "-1e308 * 10.0"
                                           : "1e308 * 10.0";
    }
    return canBeWritten(value) ? toLiteral(value) : inQuotes(value.text());
}

std::string sendLine(std::string_view event, std::span<const NamedValue> params, const Value& sender) {
    std::string line = "send " + nameOf(event);
    for (const NamedValue& param : params) {
        line.append(&param == params.data() ? "(" : ", ")
            .append(param.name)
            .append(": ")
            .append(valueOf(param.value));
    }
    line += params.empty() ? "" : ")";
    return sender.isNobody() ? line : line + " from " + inQuotes(sender.text());
}

std::string checkpointLine(const Machine& machine) {
    return "checkpoint " + *machine.save();
}

std::string waitLine(std::int64_t milliseconds) {
    return "wait " + std::to_string(milliseconds) + "ms";
}

std::string stubLine(const std::string& query, const Value& answer) {
    return "stub " + query + " = " + valueOf(answer);
}

std::string during(const std::string& callback, int number) {
    return "during " + callback + (number > 1 ? ' ' + std::to_string(number) : "") + ": ";
}

std::string statesLine(const Definition& definition, std::span<const StateIndex> leaves) {
    std::string line;
    for (const StateIndex leaf : leaves) {
        line.append(line.empty() ? "expect in(" : " && in(").append(inQuotes(definition.tree.path(leaf))) +=
            ')';
    }
    return line;
}

std::string expectations(const Machine& machine) {
    if (machine.status() == Status::NotStarted) {
        return {};
    }
    std::string lines = statesLine(machine.program().definition(), machine.activeLeaves()) + '\n';
    const std::vector<Definition::Field>& variables = machine.program().definition().variables;
    for (std::size_t index = 0; index < variables.size(); ++index) {
        const Value& value = machine.variables()[index];
        const std::string& name = variables[index].name;
        // NaN equals nothing.
        if (canBeWritten(value) && (value.type() != Type::Float || !std::isnan(value.asFloat()))) {
            lines.append("expect ")
                .append(nameOf(name))
                .append(isWord(name) ? " == " : " = ")
                .append(valueOf(value)) += '\n';
        }
    }
    return lines;
}

} // namespace statewick::recorded

#include "core/import/script/script_operators.h"

#include "core/import/code/respelling.h"
#include "core/import/model/words.h"
#include "core/import/script/script_literals.h"

#include <fmt/format.h>

namespace statewick::importing {
namespace {

ScriptValue scalarValue(Json scalar) {
    return {.kind = ValueKind::Scalar, .scalar = std::move(scalar)};
}

/// The text that a string or a whole number adds to a string.
std::optional<std::string> joinedText(const ScriptValue& value) {
    constexpr std::size_t longest = 4000;
    const bool isPlain =
        value.scalar.isString() || (value.scalar.isNumber() && !value.scalar.isSpelledAsFloat());
    const std::string& text = isPlain ? value.scalar.text() : value.guess;
    return (isPlain || !text.empty()) && text.size() < longest ? std::optional(text) : std::nullopt;
}

std::optional<ScriptValue> folded(std::string_view sign, const ScriptValue& left, const ScriptValue& right) {
    const std::optional<double> first = left.scalar.toDouble();
    const std::optional<double> second = right.scalar.toDouble();
    if (first && second && isOneOf(sign, {"+", "-", "*", "/"}) && (sign != "/" || *second != 0)) {
        const Json number = scriptNumber(sign == "+"   ? *first + *second
                                         : sign == "-" ? *first - *second
                                         : sign == "*" ? *first * *second
                                                       : *first / *second);
        return number.isNull() ? ScriptValue() : scalarValue(number);
    }
    const bool areScalars = left.kind == ValueKind::Scalar && right.kind == ValueKind::Scalar;
    const bool areAlike = (first && second) || (left.scalar.isString() && right.scalar.isString());
    if (areAlike && isOneOf(sign, {"===", "==", "!==", "!="})) {
        return scalarValue((first ? first == second : left.scalar == right.scalar) == sign.starts_with('='));
    }
    const std::optional<std::string> start = joinedText(left);
    const std::optional<std::string> end = joinedText(right);
    if (sign != "+" || !start || !end || (first && !right.scalar.isString()) ||
        (second && !left.scalar.isString())) {
        return std::nullopt;
    }
    return areScalars ? scalarValue(*start + *end) : ScriptValue{.guess = *start + *end};
}

} // namespace

std::optional<bool> truthOf(const ScriptValue& value) {
    if (value.kind == ValueKind::List || value.kind == ValueKind::Record ||
        value.kind == ValueKind::Function) {
        return true;
    }
    if (value.kind != ValueKind::Scalar) {
        return std::nullopt;
    }
    const Json& scalar = value.scalar;
    return scalar.isString() ? !scalar.text().empty() : scalar.isTrue() || scalar.toDouble().value_or(0) != 0;
}

ScriptValue withUnary(std::string_view sign, const ScriptValue& operand) {
    if (const std::optional<bool> truth = truthOf(operand); truth && sign == "!") {
        return scalarValue(!*truth);
    }
    if (const std::string& digits = operand.scalar.text(); operand.scalar.isNumber() && sign == "-") {
        return scalarValue(Json::number(digits.starts_with('-') ? digits.substr(1) : '-' + digits));
    }
    const std::optional<std::string> text = sign == "!" || sign == "-" ? formulaOf(operand) : std::nullopt;
    return text ? ScriptValue{.kind = ValueKind::Formula, .text = fmt::format("({}({}))", sign, *text)}
                : ScriptValue();
}

ScriptValue withBinary(std::string_view sign, const ScriptValue& left, const ScriptValue& right) {
    if (const std::optional<bool> truth = truthOf(left); truth && isOneOf(sign, {"&&", "||", "??"})) {
        return (sign == "??" ? left.isNothing() : *truth == (sign == "&&")) ? right : left;
    }
    if (std::optional<ScriptValue> value = folded(sign, left, right)) {
        return std::move(*value);
    }
    const std::optional<std::string> first = formulaOf(left);
    const std::optional<std::string> second = formulaOf(right);
    if (!first || !second ||
        !isOneOf(sign,
                 {"+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!=", "===", "!==", "&&", "||"})) {
        return {};
    }
    // This asks whether the game left the param out, which a chart cannot tell.
    if (first->starts_with("event.") && *second == "false") {
        return {};
    }
    const bool isChance = *first == "Math.random()" && sign.starts_with('<');
    return {.kind = ValueKind::Formula,
            .text = isChance ? fmt::format("{}chance({})", libraryMark, *second)
                             : fmt::format("({} {} {})", *first, sign, *second)};
}

} // namespace statewick::importing

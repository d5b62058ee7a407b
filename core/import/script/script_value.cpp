#include "core/import/script/script_value.h"

#include "core/base/text.h"
#include "core/expr/lexer.h"
#include "core/import/model/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::importing {
namespace {

/// What `steps` counts keeps a small file, whose constants name each other, from standing for a huge formula.
std::optional<std::string> formulaWithin(const ScriptValue& value, int& steps) {
    constexpr std::size_t longest = 4000;
    if (value.kind == ValueKind::Formula || (value.kind == ValueKind::Scalar && !value.isNothing())) {
        const std::string text = value.kind == ValueKind::Formula ? value.text : toText(value.scalar);
        steps -= static_cast<int>(std::min(text.size(), longest) / 16);
        return text.size() < longest ? std::optional(text) : std::nullopt;
    }
    // A constant of another file is the game's to tell.
    if (value.kind == ValueKind::Unknown && value.label == value.text && isIdentifier(value.text) &&
        value.isOfOtherModule) {
        return value.text + "()";
    }
    if (value.kind != ValueKind::Branch && (value.kind != ValueKind::Call || value.isStored)) {
        return std::nullopt;
    }
    std::vector<std::string> parts;
    for (const ScriptMember& part : value.parts) {
        std::optional<std::string> text =
            --steps > 0 && !part.isOpen ? formulaWithin(part.value, steps) : std::nullopt;
        if (!text) {
            return std::nullopt;
        }
        parts.push_back(std::move(*text));
    }
    if (value.kind == ValueKind::Branch) {
        return fmt::format("({} ? {} : {})", parts[0], parts[1], parts[2]);
    }
    const bool isOfJavaScript =
        value.text.starts_with("Math.") || value.text == "String" || value.text == "console.log";
    // A capital starts one of JavaScript's own, and the others are words of the chart's language.
    const bool isOfGame =
        isIdentifier(value.text) && value.text[0] >= 'a' &&
        !isOneOf(value.text, {"in", "log", "raise", "send", "cancel", "parseInt", "parseFloat", "isNaN"});
    return isOfJavaScript || isOfGame ? std::optional(fmt::format("{}({})", value.text, join(parts, ", ")))
                                      : std::nullopt;
}

} // namespace

const ScriptValue* ScriptValue::find(std::string_view key) const {
    const auto found = std::ranges::find_if(
        parts, [key](const ScriptMember& part) { return part.key == key && !part.isOpen; });
    return kind == Kind::Record && found != parts.end() ? &found->value : nullptr;
}

const ScriptValue& ScriptValue::at(std::size_t place) const {
    static const ScriptValue unknown;
    return place < parts.size() ? parts[place].value : unknown;
}

const ScriptValue& ScriptValue::result() const {
    const ScriptValue* value = this;
    while (value->kind == Kind::Sequence) {
        value = &value->at(1);
    }
    return *value;
}

std::optional<std::string> formulaOf(const ScriptValue& value) {
    int steps = 300;
    return formulaWithin(value, steps);
}

} // namespace statewick::importing

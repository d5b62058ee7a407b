#include "core/import/script/script_literals.h"

#include "core/base/decimal.h"
#include "core/import/code/respelling.h"
#include "core/import/model/words.h"

#include <charconv>
#include <cmath>

namespace statewick::importing {
namespace {

std::optional<Json> numberSpelled(std::string_view spelling) {
    const std::string digits = withReplaced(spelling, "_", "");
    const std::size_t prefix = digits.size() > 2 && digits[0] == '0' ? std::string_view("box").find(digits[1])
                                                                     : std::string_view::npos;
    if (prefix != std::string_view::npos) {
        constexpr int bases[] = {2, 8, 16};
        std::int64_t number = 0;
        const auto [end, error] =
            std::from_chars(digits.data() + 2, digits.data() + digits.size(), number, bases[prefix]);
        return error == std::errc() && *end == '\0' ? std::optional<Json>(number) : std::nullopt;
    }
    const std::optional<double> number =
        parseDecimal((digits[0] == '.' ? "0" : "") + digits + (digits.back() == '.' ? "0" : ""));
    if (!number) {
        return std::nullopt;
    }
    // Who writes 1.0 means a number that may have a fraction.
    const Json whole = scriptNumber(*number);
    return digits.find('.') != std::string::npos && !whole.isSpelledAsFloat()
               ? Json::number(whole.text() + ".0")
               : whole;
}

} // namespace

Json scriptNumber(double number) {
    return std::abs(number) < 1e15 && number == std::trunc(number) ? Json(static_cast<std::int64_t>(number))
                                                                   : Json(number);
}

std::optional<Json> scriptLiteralOf(const ScriptToken& token) {
    switch (token.kind) {
    case ScriptToken::Kind::Number:
        return numberSpelled(token.text);
    case ScriptToken::Kind::String:
        return withoutScriptEscapes(token.text.substr(1, token.text.size() - 2));
    case ScriptToken::Kind::Text:
        return withoutScriptEscapes(token.text);
    case ScriptToken::Kind::Word:
        if (isOneOf(token.text, {"true", "false"})) {
            return Json(token.text == "true");
        }
        return isOneOf(token.text, {"null", "undefined"}) ? std::optional(Json()) : std::nullopt;
    default:
        return std::nullopt;
    }
}

} // namespace statewick::importing

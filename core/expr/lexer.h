#pragma once

#include "core/expr/syntax.h"

namespace statewick::inline charts {

/// A word, number, string or symbol of the chart's language.
struct Token {
    enum class Kind { Word, Number, String, Symbol, LineEnd, Invalid, End };

    Kind kind = Kind::End;
    Span span = {};
    /// A word or symbol as written, a string's content, or what is wrong with an invalid token.
    std::string text = {};
    /// A number's value; a duration is already in milliseconds.
    double number = 0;
    bool isFloat = false;

    /// Whether this is the given word or symbol.
    bool is(std::string_view spelling) const {
        return (kind == Kind::Word || kind == Kind::Symbol) && text == spelling;
    }
};

/// Never fails, so that half-typed code can be coloured. The last token is End.
std::vector<Token> tokenize(std::string_view code);

/// Whether more must follow this token, so that a line end after it does not end the statement.
bool awaitsOperand(const Token& token);

constexpr bool isDigit(char32_t point) {
    return point >= '0' && point <= '9';
}

bool isReservedWord(std::string_view word);

/// Whether a name can be written in code without quotes.
bool isIdentifier(std::string_view name);

/// A state reference as in() takes it, and an event as `send` takes it: in quotes only if it needs them.
std::string spellStateReference(std::string_view reference);
std::string spellEventName(std::string_view name);

} // namespace statewick::inline charts

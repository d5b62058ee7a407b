#pragma once

#include "core/expr/lexer.h"

#include <span>

namespace statewick::inline analysis {

/// What a word means at some spot in code, going only by the tokens before it, so that it holds for code that
/// is half typed.
struct TokenContext {
    enum class Kind { Value, Operator, Statement, State, Event, ReadParam, GivenParam, Label, EnumValue };

    Kind kind = Kind::Value;
    /// How many of the tokens before it are the start of the same name, as `attack` and `.` are.
    std::size_t nameTokens = 0;
    /// For a GivenParam, the event that is raised or sent. For an EnumValue, the word before the dot.
    /// For a State, `in` or `elapsed`.
    std::string owner = {};
    bool isInSend = false;
};

TokenContext contextAfter(std::span<const Token> before, CodeKind kind);

/// What would close the brackets that the tokens leave open, innermost first.
std::string closingBrackets(std::span<const Token> tokens);

} // namespace statewick::inline analysis

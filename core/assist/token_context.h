#pragma once

#include "core/expr/lexer.h"

#include <span>

namespace statewick::inline analysis {

/// What a word means at some spot in code, going only by the tokens before it, so that it holds for code that
/// is half typed.
struct TokenContext {
    enum class Kind { Value, Operator, Statement, State, Event, ReadParam, GivenParam, Label };

    Kind kind = Kind::Value;
    /// How many of the tokens before it are the start of the same name, as `attack` and `.` are.
    std::size_t nameTokens = 0;
    /// For a GivenParam, the event that is raised or sent.
    std::string event = {};
    bool isInSend = false;
};

TokenContext contextAfter(std::span<const Token> before, CodeKind kind);

} // namespace statewick::inline analysis

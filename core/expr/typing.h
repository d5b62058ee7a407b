#pragma once

#include "core/base/phrase.h"
#include "core/expr/expression_typer.h"

namespace statewick::inline charts {

/// What a piece of code has to be.
struct Expectation {
    CodeKind kind = CodeKind::Block;
    /// The type that an expression must have. If absent, any will do.
    std::optional<ValueType> type = {};
    /// For messages, as in "a guard". It is translated where it is used.
    std::string_view role = phraseForLater("this");
    /// Whether it is the call of a task, which is written as an expression.
    bool isTask = false;

    static Expectation block() { return {}; }
    static Expectation task() { return {.kind = CodeKind::Expression, .isTask = true}; }
    static Expectation cooldown() { return of(Type::Int, phraseForLater("a cooldown, such as 2s,")); }
    static Expectation of(std::optional<ValueType> type, std::string_view role) {
        return {CodeKind::Expression, type, role};
    }
    static Expectation guard() { return of(Type::Bool, phraseForLater("a guard")); }
    static Expectation delay() { return of(Type::Int, phraseForLater("a delay, such as 2s,")); }
    static Expectation weight() { return of(Type::Int, phraseForLater("a weight")); }
};

/// The first mistake, and every unknown name after it.
using CodeErrors = std::vector<CodeError>;

/// Parses code, resolves its names and checks its types.
Result<Node, CodeErrors> compileCode(std::string_view code, const Expectation& expectation,
                                     const Scope& scope, TypingOptions options = {});

} // namespace statewick::inline charts

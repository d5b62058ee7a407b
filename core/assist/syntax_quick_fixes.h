#pragma once

#include "core/expr/scope.h"
#include "core/expr/syntax.h"

namespace statewick::inline analysis {

/// A small change to a text.
struct SyntaxQuickFix {
    std::string title;
    Span span;
    std::string replacement;
};

/// What might mend a syntax or type error, likeliest first. The caller finds out which do.
std::vector<SyntaxQuickFix> syntaxQuickFixesFor(std::string_view code, const CodeError& error,
                                                const Scope& scope);

} // namespace statewick::inline analysis

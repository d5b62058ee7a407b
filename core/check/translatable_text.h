#pragma once

#include "core/expr/scope.h"
#include "core/expr/syntax.h"

// What the check and its fixes both need to know about the text for a `translate` param.

namespace statewick::inline analysis {

/// The arguments that code gives to such params. A `?:` stands for its two answers.
std::vector<const Syntax*> translatedArgumentsIn(const Syntax& code, const Scope& scope);

inline bool joinsText(const Syntax& argument) {
    return argument.kind == Syntax::Kind::Binary && argument.name == "+";
}

/// Whether a `{name}` of this symbol is replaced.
bool fillsPlaceholder(const Definition& definition, const Symbol& symbol);

/// The name that a misspelt `{name}` most likely means, or "".
std::string likelyPlaceholder(const Scope& scope, std::string_view name);

} // namespace statewick::inline analysis

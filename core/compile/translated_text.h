#pragma once

#include "core/expr/scope.h"

namespace statewick::inline analysis {

/// Each text that a Translate node may give its translator, in the chart itself or in any variant.
std::vector<std::string> sourceTextsOf(const Definition& definition, const Node& translate);

/// The variables and constants that those texts name in braces.
std::vector<Symbol> placeholdersOf(const Scope& scope, const Node& translate);

} // namespace statewick::inline analysis

#pragma once

#include "core/runtime/definition/definition.h"

namespace statewick::inline analysis {

/// An expression, or any part of one, written out from its tree.
std::string textOfExpression(const Definition& definition, const Node& node);

} // namespace statewick::inline analysis

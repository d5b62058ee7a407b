#pragma once

#include "core/runtime/definition/definition.h"

namespace statewick {

// Whether a tree from outside is one that the compiler could have made, so that running it is safe.

bool isWellTypedExpression(const Definition& definition, const Node& node, Type type);
bool isWellTypedStatement(const Definition& definition, const Node& node);
bool isWellTypedTask(const Definition& definition, const Node& node);

} // namespace statewick

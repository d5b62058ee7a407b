#pragma once

#include "core/expr/syntax.h"

namespace statewick::inline charts {

/// What a param that is given this argument might be called: `damage` for `-event.damage`. May be empty.
std::string nameSuggestedBy(const Syntax& argument);

/// The names, with `value` for each that is empty, and a number after each that is taken.
std::vector<std::string> distinctParamNames(std::vector<std::string> suggested);

} // namespace statewick::inline charts

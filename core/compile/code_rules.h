#pragma once

#include "core/runtime/definition/definition.h"

// What some keys ask of their code beyond its type. The compiler and the code fields both ask.
namespace statewick::inline analysis {

/// Why an expression cannot be a value of `with`, if it cannot.
std::optional<std::string> complaintAboutSetting(const Node& value);

/// Why an `every` is sure to fault, in the chart itself or in a variant, if it is.
std::optional<std::string> complaintAboutEvery(const Definition& definition, const Node& delay);

} // namespace statewick::inline analysis

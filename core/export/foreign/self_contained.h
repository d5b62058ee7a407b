#pragma once

#include "core/expr/distinct_names.h"
#include "core/runtime/definition/definition.h"

namespace statewick::foreign {

/// The chart as it was written, with each piece of code on one line and meaning the same when it is read from
/// the top of the chart. What a copy of an included chart has for itself, such as `Jab.swings`, becomes
/// `Jab_swings`.
Definition withCodeSelfContained(const Definition& original);

/// The name of everything that code can use.
DistinctNames declaredNamesOf(const Definition& definition);

} // namespace statewick::foreign

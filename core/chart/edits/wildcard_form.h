#pragma once

#include "core/chart/edits/merge_edits.h"
#include "core/chart/edits/precedence.h"

namespace statewick::inline charts {

/// The merged transition as a wildcard, if the machine then runs the same and it has few exceptions.
std::optional<Transition> wildcardFormOf(const ChartIndex& index, const TransitionMerge& merge,
                                         Precedence& precedence);

} // namespace statewick::inline charts

#pragma once

#include "core/compare/merge_plan.h"

namespace statewick::inline comparing {

/// Why an edit is a conflict.
std::string titleOfConflict(const MergePlan& plan, const SideEdit& edit);
/// The same where the base is not known.
std::string titleOfDifference(const MergePlan& plan, const SideEdit& edit);
/// What one side has done, or without a base, what it has.
std::string wordsOfEdit(const MergePlan& plan, const SideEdit& edit, Side side, bool hasBase);

} // namespace statewick::inline comparing

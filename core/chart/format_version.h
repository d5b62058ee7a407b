#pragma once

#include "core/chart/chart.h"

namespace statewick::inline charts {

/// The oldest format that can hold the chart.
int formatVersionFor(const Chart& chart);

// The keys that format 2 added, with spaces between. In a file of format 1 they are unknown, and mean
// nothing.
inline constexpr std::string_view newerChartKeys = "enums variants";
inline constexpr std::string_view newerStateKeys = "task with keepIds rests";
inline constexpr std::string_view newerTransitionKeys = "every cooldown once resume";
inline constexpr std::string_view newerDeclarationKeys = "id input local task canFail changes translate";

bool isAmongKeys(std::string_view key, std::string_view keys);

/// The unknown keys as a file of this format holds them. One that format 2 would give a meaning gets another
/// name.
Json::Object unknownKeysIn(int version, Json::Object unknown, std::string_view newerKeys);

} // namespace statewick::inline charts

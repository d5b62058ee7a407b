#pragma once

#include "core/chart/chart_index.h"

namespace statewick::inline charts {

/// No name is empty, so a path that begins with this finds nothing.
inline constexpr char lostStateMark = '/';

/// A state of this file, and the rest of the path if the reference goes on into the chart that it includes.
struct StateMeaning {
    StateIndex state = noState;
    std::string insideIncluded = {};
};

/// `owner` is as Rewrite::reference gets it.
StateMeaning meaningOf(const ChartIndex& index, const std::string& reference, const State* owner);

/// Spells every state reference outside code as a full path. One that means nothing stays as it is.
Chart withFullPaths(const Chart& chart);

/// `after` is `before` with states added, renamed, moved or removed, and its references untouched.
/// Returns it with every reference, in code too, meaning the state that it meant before.
Chart withReferencesKept(const ChartIndex& before, const Chart& after);

/// Restores the references in code that withReferencesKept() marked as lost, if `among` has their paths.
Chart withLostStatesFound(const Chart& chart, const ChartIndex& among);

} // namespace statewick::inline charts

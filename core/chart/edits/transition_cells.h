#pragma once

#include "core/base/result.h"
#include "core/chart/chart_index.h"

#include <unordered_set>

// A transition as a row of a table, and the edits that a table makes.
namespace statewick::inline charts {

enum class TransitionCell : std::uint8_t { From, Event, Guard, Action, To };

/// The cell that shows a key of the file, if any does.
std::optional<TransitionCell> cellOfKey(std::string_view key);

/// Nothing leaves a final state, and a history is never active.
bool canBeLeft(const State& state);

/// States by their shortest names, separated by commas, and in quotes where they need them.
std::string stateListText(const ChartIndex& index, const References& states);

/// The cell as it is typed. From may be `*`, `Combat/*` or `* except A, B`; Event may end in `, once` or in a
/// cooldown. To may be `pop` or empty, and may end in `, resume`.
std::string cellText(const ChartIndex& index, const Transition& transition, TransitionCell cell);

/// The chart with one cell retyped. Mistakes are left for the integrity check to flag; only an empty From is
/// refused. A whole label typed as the event also sets the guard and the action.
Result<Chart> withCellText(const ChartIndex& index, const Id& id, TransitionCell cell, std::string_view text);

/// Moves transitions, in the order that they have, to just before the one that is now at `position`.
Chart withTransitionsMoved(const Chart& chart, const std::unordered_set<Id>& ids, int position);

} // namespace statewick::inline charts

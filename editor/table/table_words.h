#pragma once

#include "core/chart/edits/transition_cells.h"

#include <QString>

// What the table and the matrix both say of a transition.
namespace statewick {

QString cellTitle(TransitionCell cell);

/// As cellText(), but for reading: a wildcard, a pop and what is absent are put in words.
QString shownCellText(const ChartIndex& index, const Transition& transition, TransitionCell cell);

} // namespace statewick

#pragma once

#include "editor/gestures/workbench.h"

// Each of these adds to the chart, selects what it added, and lets the user type its text at once. All of
// that is one undo step, which Esc takes back.
namespace statewick {

void createState(Workbench& bench, const Id& parent, Point centre, StateKind kind = StateKind::Ordinary);

void createTransition(Workbench& bench, const Transition& transition);

using TransitionMaker = std::function<Transition(const ChartIndex& index, const Id& target)>;

/// The label is typed first, and after Enter the new state's name.
void createTransitionAndTarget(Workbench& bench, const Id& parent, Point centre,
                               const TransitionMaker& makeTransition);

} // namespace statewick

#pragma once

#include "editor/gestures/workbench.h"

// Each of these adds to the chart, selects what it added, and lets the user type its text at once. All of
// that is one undo step, which Esc takes back.
namespace statewick {

struct NewStateSpot {
    Id parent;
    Point centre;
};

/// For a command, which has no pointer: beside the state that was selected last, with room for a label
/// between them, or else in the middle of the view.
NewStateSpot spotForNewState(const Workbench& bench);

void createState(Workbench& bench, const Id& parent, Point centre, StateKind kind = StateKind::Ordinary);

void createTransition(Workbench& bench, const Transition& transition);

using TransitionMaker = std::function<Transition(const ChartIndex& index, const Id& target)>;

/// The label is typed first, and after Enter the new state's name.
void createTransitionAndTarget(Workbench& bench, const Id& parent, Point centre,
                               const TransitionMaker& makeTransition);

/// A transition from any state in `parent`, to a new one there.
void createWildcardAndTarget(Workbench& bench, const Id& parent, Point centre);

/// Puts the selected states inside a new parent.
void createGroup(Workbench& bench);

} // namespace statewick

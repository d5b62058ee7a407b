#pragma once

#include "editor/gestures/workbench.h"

// A sticky note is typed in place. Enter starts a new line; Ctrl+Enter, Tab or a click elsewhere keeps the
// text, as one undo step; Esc drops it.
namespace statewick {

/// The note is in the chart only once it has a text.
void createNote(Workbench& bench, Point corner);

/// Leaving no text deletes the note.
void typeNote(Workbench& bench, const Id& note);

} // namespace statewick

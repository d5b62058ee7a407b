#pragma once

#include "core/drawing/drawing.h"
#include "core/drawing/folding.h"

namespace statewick::inline drawings {

/// Every card and label with its text and size, each still at (0, 0), and rows placed inside their cards.
Drawing measureContents(const ChartIndex& index, const Folding& folding);

/// The size of a state's card if it has no rows, and few lines meet it.
Size sizeOfCard(const State& state);

/// A sticky note at (0, 0).
NoteShape measureNote(const ChartIndex& index, const Id& id, const Placement& placement);

} // namespace statewick::inline drawings

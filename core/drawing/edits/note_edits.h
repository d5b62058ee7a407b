#pragma once

#include "core/drawing/drawing.h"

// Edits of sticky notes. `drawing` is that of `index`, and points are in its coordinates.
namespace statewick::inline drawings {

/// The innermost open parent under a point, or the page. Those in `skipped` do not count.
StateIndex containerAt(const ChartIndex& index, const Drawing& drawing, Point point,
                       const std::unordered_set<Id>& skipped = {});

/// Makes a note belong to `holder`, with its corner at a point.
void putNoteIn(Placements& layout, const Id& note, const StateShape& holder, Point corner);

/// Adds the note if the chart lacks it. A note with no text is removed.
Chart withNoteText(Chart chart, const Id& note, const std::string& text);

/// For a move of `ids`: each note among them then belongs to the container under its middle.
void reparentNotes(Placements& layout, const ChartIndex& index, const Drawing& drawing,
                   const std::unordered_set<Id>& ids, Point by);

} // namespace statewick::inline drawings

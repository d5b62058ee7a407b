#pragma once

#include "core/drawing/geometry.h"
#include "editor/document/chart_document.h"

// The clipboard holds the text of a chart, so a copy also goes to another window, or into a text editor.
namespace statewick {

/// Whether a state or a note is selected. Transitions go only with their states.
bool canCopySelection(const ChartDocument& document);

void copySelection(const ChartDocument& document);
void cutSelection(ChartDocument& document);
/// Beside the selected state or note, or else in `page`. What is pasted becomes the selection.
void pasteClipboard(ChartDocument& document, const Id& page);
/// With its corner as near as there is room to a point, counted from the origin of `parent`.
void pasteClipboardAt(ChartDocument& document, const Id& parent, Point corner);
/// Leaves the clipboard alone.
void duplicateSelection(ChartDocument& document);

} // namespace statewick

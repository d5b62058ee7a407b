#pragma once

#include "core/drawing/geometry.h"
#include "editor/document/document.h"

// The clipboard holds the text of a chart, so a copy also goes to another window, or into a text editor.
namespace statewick {

/// Whether a state or a note is selected. Transitions go only with their states.
bool canCopySelection(const Document& document);

void copySelection(const Document& document);
void cutSelection(Document& document);
/// Beside the selected state or note, or else in `page`. What is pasted becomes the selection.
void pasteClipboard(Document& document, const Id& page);
/// With its corner as near as there is room to a point, counted from the origin of `parent`.
void pasteClipboardAt(Document& document, const Id& parent, Point corner);
/// Leaves the clipboard alone.
void duplicateSelection(Document& document);

} // namespace statewick

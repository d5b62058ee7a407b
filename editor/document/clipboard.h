#pragma once

#include "editor/document/document.h"

// The clipboard holds the text of a chart, so a copy also goes to another window, or into a text editor.
namespace statewick {

bool hasSelectedStates(const Document& document);

void copySelection(const Document& document);
void cutSelection(Document& document);
/// Beside the selected state, or else at the top level. What is pasted becomes the selection.
void pasteClipboard(Document& document);
/// Leaves the clipboard alone.
void duplicateSelection(Document& document);

} // namespace statewick

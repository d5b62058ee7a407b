#pragma once

#include "editor/document/document.h"

// The clipboard holds the text of a chart, so a copy also goes to another window, or into a text editor.
namespace statewick {

/// Whether a state or a note is selected. Transitions go only with their states.
bool canCopySelection(const Document& document);

void copySelection(const Document& document);
void cutSelection(Document& document);
/// Beside the selected state or note, or else at the top level. What is pasted becomes the selection.
void pasteClipboard(Document& document);
/// Leaves the clipboard alone.
void duplicateSelection(Document& document);

} // namespace statewick

#pragma once

#include "core/chart/edits/extraction.h"
#include "editor/assist/name_prompt.h"

// Each of these asks for a name, and then changes the chart in one undo step.
namespace statewick {

/// `named` is a state, declaration or param, as namedAt() returns it.
void askToRename(const PromptPosition& spot, ChartDocument& document, const Place& named);

void askToExtract(const PromptPosition& spot, ChartDocument& document, const Extraction& extraction);
/// Turns all the code at `place` into a named guard or action. Code with a mistake is refused.
void askToExtractAll(const PromptPosition& spot, ChartDocument& document, const Place& place);

/// Whether the code at `place` is more than a single name or a call without arguments.
bool isWorthExtracting(const ChartIndex& index, const Place& place);

} // namespace statewick

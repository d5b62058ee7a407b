#pragma once

#include "core/chart/edits/extraction.h"
#include "editor/assist/name_prompt.h"

// Each of these asks for a name, and then changes the chart in one undo step.
namespace statewick {

/// For what namedAt() found.
void askToRename(const PromptSpot& spot, ChartDocument& document, const Place& named);

void askToExtract(const PromptSpot& spot, ChartDocument& document, const Extraction& extraction);
/// For all the code of a place. The document refuses if it cannot be named.
void askToExtractAll(const PromptSpot& spot, ChartDocument& document, const Place& place);

/// Whether the place has code that is more than a name already.
bool isWorthExtracting(const ChartIndex& index, const Place& place);

} // namespace statewick

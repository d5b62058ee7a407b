#pragma once

#include "core/assist/code_site.h"
#include "core/chart/edits/extraction.h"
#include "core/chart/other_charts.h"

// Finding what a spot in a text names, and giving names: new ones, or to a piece of code.
namespace statewick::inline analysis {

/// Where this chart defines the state, declaration or param that is named at the cursor, if it does.
std::optional<Place> namedAt(std::string_view text, std::size_t cursor, const CodeSite& site,
                             const ChartIndex& index);

/// The name at a place that namedAt() found.
std::string nameOf(const ChartIndex& index, const Place& named);
Result<Chart> withRenamed(const ChartIndex& index, const Place& named, const std::string& name,
                          OtherCharts others = {});

/// Prepares to make a named guard or action of the selection, or of all the code if it is empty. Fails unless
/// that is a whole condition or whole statements.
Result<Extraction> extractionOf(std::string_view text, Span selection, const CodeSite& site,
                                const Place& place);

} // namespace statewick::inline analysis

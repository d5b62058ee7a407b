#pragma once

#include "core/chart/chart_index.h"
#include "core/chart/chart_reader.h"

namespace statewick::test {

/// A path from the top of the checkout.
std::string sourcePath(const std::string& relative);

/// The files in a folder of the checkout whose names end in `suffix`, sorted.
std::vector<std::string> sourceFiles(const std::string& folder, const std::string& suffix);

/// Reads a chart from the members of its top-level object, without the version. Backticks stand for
/// double quotes, which moc cannot follow inside raw strings. Aborts if it cannot be read.
ChartFile chartFileOf(const std::string& members);
Chart chartOf(const std::string& members);

/// The text with each backtick turned into a double quote.
std::string withQuotes(std::string text);

/// `resources/examples/<name>.fsm.json`
ChartFile example(const std::string& name);

/// The id of the state that a reference means. Aborts if there is none.
Id idOf(const Chart& chart, const std::string& reference);

} // namespace statewick::test

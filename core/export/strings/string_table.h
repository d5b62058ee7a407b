#pragma once

#include "core/export/strings/chart_strings.h"

// Translations as CSV: a key, which is the source text, a column for each language, and the context.
namespace statewick::inline exports {

/// Whether a file that starts with this text is such a table.
bool isStringTable(std::string_view head);

/// The table for these strings. Whatever rows and columns `earlier` has are kept, but for a row of ours that
/// is no longer said and was never translated. `earlier` is a string table, or empty.
Result<std::string> writeStringTable(const std::vector<ChartString>& strings, std::string_view earlier);

} // namespace statewick::inline exports

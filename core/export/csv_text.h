#pragma once

#include <string>

namespace statewick::inline exports {

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
std::string shieldedFromFormulas(std::string text);
/// In quotes wherever a spreadsheet might split it, which it may do at any of three separators.
std::string quotedForCsv(const std::string& text);
/// Excel needs a byte order mark to read anything but ASCII as UTF-8.
std::string markedForExcel(std::string table);

} // namespace statewick::inline exports

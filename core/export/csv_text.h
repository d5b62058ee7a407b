#pragma once

#include <string>
#include <vector>

namespace statewick::inline exports {

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
std::string shieldedFromFormulas(std::string text);
/// In quotes wherever a spreadsheet might split it, which it may do at any of three separators.
std::string quotedForCsv(const std::string& text);
/// Excel needs a byte order mark to read anything but ASCII as UTF-8.
std::string markedForExcel(std::string table);
/// The whole file, for cells that are shielded already.
std::string csvText(std::vector<std::vector<std::string>> rows, char separator);

} // namespace statewick::inline exports

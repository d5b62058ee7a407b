#pragma once

#include "core/tuning/value_rules.h"

// Text as spreadsheets put it on the clipboard, and take it from there. `decimalMark` is the one that the
// user's system has.
namespace statewick::inline tuning {

using SheetCells = std::vector<std::vector<std::string>>;

std::string writeSheet(const SheetCells& cells);
/// All rows get the same length. Blank rows at the end are left out.
Result<SheetCells> readSheet(std::string_view text);

/// Puts an apostrophe before text that a spreadsheet would take for a formula, a number or a date.
std::string shielded(const std::string& text);
std::string unshielded(const std::string& cell);

/// Never blank, since a blank cell means that a variant inherits.
std::string sheetCellOf(const Json& value, char decimalMark);
/// What a designer would type for the value in a cell.
Result<std::string> typedTextOfCell(const std::string& cell, const ValueRules& rules, char decimalMark);

} // namespace statewick::inline tuning

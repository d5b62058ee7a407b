// Elements and their keys, in a designer's words.
#pragma once

#include "core/compare/alignment.h"

namespace statewick::inline comparing {

/// "state", "transition", "game call" and so on, in English.
std::string_view nounOfRecord(const Record& record);
/// "the state Awake/Flee"
std::string titleOfRecord(const ChartIndex& index, const Record& record);
/// What the inspector calls it, such as "the guard".
std::string titleOfCell(const Cell& cell);
/// Its value on one line.
std::string textOfCell(const Cell& cell);

// The same, as a version has it.
std::string titleOfRow(const Alignment& alignment, std::size_t version, int row);
std::string titleOfCell(const Alignment& alignment, int row, const std::string& cell);
/// Its name in the file. That of a value is `values.speed` or `with.speed`.
std::string keyOfCell(const Alignment& alignment, int row, const std::string& cell);
/// Empty if it has none.
std::string textOfCell(const Alignment& alignment, std::size_t version, int row, const std::string& cell);
/// "Awake", or "the top level".
std::string titleOfParent(const Alignment& alignment, std::size_t version, int row);

} // namespace statewick::inline comparing

#pragma once

#include "core/import/model/foreign_machine.h"

// The tables of javascript-state-machine and its ports to Lua, which have code beside their rows.
namespace statewick::importing {

/// What stands for code in a table that was read as JSON. `guess` is its likely value, if it is used as a
/// name.
Json codeInTable(std::string_view written, const std::string& guess, std::size_t offset);
/// Nothing for plain data.
std::optional<std::string> codeOfTable(const Json& value);
std::string guessOfTable(const Json& value);

/// As readPlainTable(). `outside` has what the rest of the file defines that may be its callbacks.
Result<ForeignMachine> readTableOfLibrary(const Json& root, const Json& outside, std::string_view text);

/// Makes each callback a call of the game, where its name says. One of `outside` that names nothing is passed
/// over.
void addCallbacks(ForeignMachine& machine, const Json& own, const Json& outside);

} // namespace statewick::importing

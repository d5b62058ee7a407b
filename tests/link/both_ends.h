#pragma once

#include <string>

// Each end of the link, fed any text without a socket. The suite and the fuzzer share these.
namespace statewick::test {

/// As the editor takes it from a game that has told of `exportText`, and whose machine 1 it watches.
/// Returns why the game was turned away, if it was.
std::string feedTheEditor(const std::string& exportText, const std::string& lines);

/// As a C++ game with one machine takes it, a line in each frame, while a real editor's end follows the game.
/// Returns what is wrong with what the game has sent, if anything.
std::string feedAGame(const std::string& exportText, const std::string& lines);

} // namespace statewick::test

#pragma once

#include <string>

// What the command line has to ask of each system in its own way.
namespace statewick::cli {

/// Has Windows pass bytes through unchanged, and show them as UTF-8. Call it first.
void prepareStreams();
bool errorsGoToATerminal();
bool errorsTakeColour();

/// Where this program's file is.
std::string programPath();

} // namespace statewick::cli

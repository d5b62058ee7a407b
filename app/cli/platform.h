#pragma once

#include <string>
#include <vector>

// What the command line has to ask of each system in its own way.
namespace statewick::cli {

/// Has Windows pass bytes through unchanged, and show them as UTF-8. Call it first.
void prepareStreams();
bool errorsGoToATerminal();
bool errorsTakeColour();

/// The arguments after the program's name. Those with wildcards become the files that match, since the shells
/// of Windows leave that to each program.
std::vector<std::string> argumentsOf(int argc, char** argv);

/// Where this program's file is.
std::string programPath();

} // namespace statewick::cli

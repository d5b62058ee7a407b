#pragma once

#include <string>

namespace statewick::cli {

/// The file of the running program, however it was called. Empty if the system does not tell.
std::string programPath();

} // namespace statewick::cli

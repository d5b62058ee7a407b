#pragma once

#include "app/cli/reference/command_summary.h"

namespace statewick::cli {

/// The script that teaches a shell the commands and options. `shell` is bash, zsh or fish.
std::string completionScriptOf(const CommandSummary& program, const std::string& shell);

} // namespace statewick::cli

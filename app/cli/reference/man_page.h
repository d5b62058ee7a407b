#pragma once

#include "app/cli/reference/command_summary.h"

namespace statewick::cli {

/// Writes the man page, in roff, for section 1.
std::string manPageOf(const CommandSummary& program, const std::string& version);

} // namespace statewick::cli

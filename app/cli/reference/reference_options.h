#pragma once

#include "app/cli/reference/command_summary.h"

namespace statewick::cli {

/// `--man` and `--completion`. Like `--help`, each prints its text and ends the parsing.
void addReferenceOptions(CLI::App& app, const std::string& version);

} // namespace statewick::cli

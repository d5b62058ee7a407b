#pragma once

#include "app/cli/commands.h"
#include "core/check/machine_file.h"
#include "core/export/foreign/foreign_export.h"

namespace statewick::cli {

/// Writes the export even if it has losses, which are findings. Prints them, and adds them to `problems`.
ExitStatus exportForAnotherTool(const MachineFile& file, ForeignFormat format, const std::string& output,
                                Json::Array& problems);

} // namespace statewick::cli

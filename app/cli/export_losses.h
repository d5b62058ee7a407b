#pragma once

#include "core/export/foreign/foreign_export.h"
#include "core/runtime/json.h"

namespace statewick::cli {

/// Prints each loss and caveat at its place in the chart's file, and adds it to `problems`.
void listExportLosses(const ForeignExport& exported, const std::string& path, Json::Array& problems);

} // namespace statewick::cli

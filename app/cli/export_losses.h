#pragma once

#include "core/base/json.h"
#include "core/export/foreign/foreign_export.h"

namespace statewick::cli {

/// Prints each loss and caveat at its place in the chart's file, and adds it to `problems`.
void listExportLosses(const ForeignExport& exported, const std::string& path, Json::Array& problems);

} // namespace statewick::cli

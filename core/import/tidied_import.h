#pragma once

#include "core/chart/edits/tidying.h"
#include "core/import/importer.h"

namespace statewick::inline imports {

/// For an import that becomes a chart of the user's. One that is only checked or run stays as the file has
/// it, so that each problem keeps its line.
ImportedChart tidiedImport(ImportedChart imported, TidyOptions options = {});

} // namespace statewick::inline imports

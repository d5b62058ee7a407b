#pragma once

#include "core/export/formats.h"

namespace statewick::inline exports {

/// Lists everything in a chart that a plain table cannot express.
std::vector<UnsupportedFeature> unsupportedByTables(const Definition& definition);

} // namespace statewick::inline exports

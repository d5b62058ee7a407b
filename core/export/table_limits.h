#pragma once

#include "core/export/formats.h"

namespace statewick {

/// Everything in a chart that a plain table cannot say.
std::vector<UnsupportedFeature> unsupportedByTables(const Definition& definition);

} // namespace statewick

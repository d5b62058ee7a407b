#pragma once

#include "core/export/foreign/conversion.h"

namespace statewick::foreign {

/// Lists where XState 5 would run a lowered chart differently from SCXML's algorithm.
void listXstateDepartures(const Definition& chart, Conversion& conversion);

/// Whether XState can express a condition: in() may stand only under `and`, `or` and `not`.
bool isXstateGuard(const Definition& chart, const Conversion& conversion, const Node& condition);

} // namespace statewick::foreign

#pragma once

#include "core/export/foreign/conversion.h"

namespace statewick::foreign {

/// Of the transitions that regions take together, the standard puts the earlier first, and Qt the deeper.
/// Adds a caveat wherever that can show in a lowered chart.
void listQtDepartures(const Definition& chart, Conversion& conversion);

} // namespace statewick::foreign

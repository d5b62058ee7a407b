#pragma once

#include "core/export/foreign/conversion.h"

namespace statewick::foreign {

// Says with variables and private events what other tools have no word for.

/// A transition with `once` or a cooldown gets a flag, which a delayed event clears when the cooldown ends.
void replaceRations(Definition& chart, Conversion& conversion);

/// In a lowered chart, each `every` becomes a delayed event that sends itself again.
void replaceRepeats(Definition& chart, Conversion& conversion);

} // namespace statewick::foreign

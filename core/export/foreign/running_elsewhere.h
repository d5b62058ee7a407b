#pragma once

#include "core/export/foreign/conversion.h"

namespace statewick::foreign {

/// Lists what only Statewick's runtimes do, and takes it out of a lowered chart. `@tick` and `every`
/// become events.
Definition forAnotherRuntime(Definition chart, Conversion& conversion);

/// Whether a `send` is for the chart itself, whatever happens at run time.
bool isSentToSelf(const Node& send);

bool hasTimers(const Definition& chart);

} // namespace statewick::foreign

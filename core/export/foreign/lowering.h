#pragma once

#include "core/export/foreign/conversion.h"

namespace statewick::foreign {

/// What becomes of the transitions from `*`.
enum class RootTransitions : std::uint8_t {
    /// Each top-level state gets a copy, unless the chart is parallel or one of them is a timer.
    Spread,
    /// The same, but only if that spares a guard which asks what is active.
    SpreadToSpareGuards,
};

/// The chart in the terms that all statecharts share. Exceptions, interrupts, vetoes, weights and
/// rations become guards and order; `pop` is left out; and no history of the chart itself is named. Each
/// transition keeps its id.
Definition lowered(Conversion& conversion, RootTransitions rootTransitions);

} // namespace statewick::foreign

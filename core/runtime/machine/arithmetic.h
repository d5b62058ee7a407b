#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace statewick {

using IntRange = std::numeric_limits<std::int32_t>;

/// Clamps to 32 bits, because an int of the chart language stops at its limits instead of overflowing.
inline std::int32_t saturated(std::int64_t exact) {
    if (exact != static_cast<std::int32_t>(exact)) [[unlikely]] {
        return exact < 0 ? (IntRange::min)() : (IntRange::max)();
    }
    return static_cast<std::int32_t>(exact);
}

} // namespace statewick

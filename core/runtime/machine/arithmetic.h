#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace statewick {

using IntRange = std::numeric_limits<std::int32_t>;

/// What an int of the chart language makes of an exact result.
inline std::int32_t saturated(std::int64_t exact) {
    if (exact != static_cast<std::int32_t>(exact)) [[unlikely]] {
        return exact < 0 ? (IntRange::min)() : (IntRange::max)();
    }
    return static_cast<std::int32_t>(exact);
}

} // namespace statewick

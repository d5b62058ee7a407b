#pragma once

#include <cstdint>
#include <functional>

namespace statewick {

/// Where a search gives up.
struct SearchLimits {
    std::int64_t states = 10'000'000;
    double seconds = 30;
    std::int64_t bytes = std::int64_t{1} << 30;
    /// Called many times a second with the number of states found. False cancels the search.
    std::function<bool(std::int64_t states)> mayGoOn = {};
    /// In runs and microsteps, which unlike seconds are the same on every machine. With 0 there is no limit.
    std::uint32_t work = 0;
};

} // namespace statewick

#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

namespace statewick::inline charts {

/// Hands out each name once.
class DistinctNames {
public:
    /// Returns whether it was free.
    bool reserve(const std::string& name) { return m_taken.try_emplace(name, 1).second; }
    /// Reserves and returns `name`; or if that is taken, `name` with `separator` and a number.
    std::string take(const std::string& name, std::string_view separator = "_");

private:
    /// Each name that is taken, and the last number that was tried after it.
    std::unordered_map<std::string, int> m_taken;
};

} // namespace statewick::inline charts

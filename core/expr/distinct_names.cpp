#include "core/expr/distinct_names.h"

#include <fmt/format.h>

namespace statewick::inline charts {

std::string DistinctNames::take(const std::string& name, std::string_view separator) {
    std::string free = name;
    while (!reserve(free)) {
        free = fmt::format("{}{}{}", name, separator, ++m_taken[name]);
    }
    return free;
}

} // namespace statewick::inline charts

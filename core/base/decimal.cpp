#include "core/base/decimal.h"

// libc++ before version 20 has no from_chars() for a double. The game may link another fast_float, and may
// have included <windows.h>, whose macro this version trips over.
#define fast_float statewick_fast_float // NOLINT(readability-identifier-naming)
#pragma push_macro("min")
#undef min
#include <fast_float/fast_float.h>
#pragma pop_macro("min")
#undef fast_float

#include <cmath>

namespace statewick {

std::optional<double> parseDecimal(std::string_view text) {
    double value = 0;
    const char* end = text.data() + text.size();
    const auto [stop, failure] = statewick_fast_float::from_chars(text.data(), end, value);
    // Older versions round to zero or infinity without a word.
    const bool hasVanished = value == 0 && text.find_first_of("123456789") < text.find_first_of("eE");
    if (failure != std::errc() || stop != end || !std::isfinite(value) || hasVanished) {
        return std::nullopt;
    }
    return value;
}

} // namespace statewick

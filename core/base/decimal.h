#pragma once

#include <optional>
#include <string_view>

namespace statewick {

/// Reads all of `text` as a decimal number, in any locale. Nothing if it is none, or is too large or too
/// small for a double.
std::optional<double> parseDecimal(std::string_view text);

} // namespace statewick

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace statewick::inline charts {

/// A hash that is the same on every computer, which std::hash is not.
std::uint64_t stableHash(std::string_view bytes);

/// Tells one version of a file from another. `text` is as decodeText() gives it, so line ends do not count.
std::string fingerprintOf(std::string_view text);

/// The fingerprint of the text that a file holds now. Empty if it cannot be read.
std::string fingerprintOfFile(const std::string& path);

} // namespace statewick::inline charts

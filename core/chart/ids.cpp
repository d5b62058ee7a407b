#include "core/chart/ids.h"

#include "core/files/fingerprint.h"

#include <cstdint>
#include <random>

namespace statewick::inline charts {
namespace {

/// Eight characters hold 41 bits: among 100,000 elements, a new one collides once in 28 million times.
Id idFromBits(std::uint64_t bits) {
    constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";
    Id id(8, '0');
    for (char& digit : id) {
        digit = digits[bits % digits.size()];
        bits /= digits.size();
    }
    return id;
}

} // namespace

Id randomId() {
    std::random_device source;
    return idFromBits(std::uniform_int_distribution<std::uint64_t>()(source));
}

Id derivedId(std::string_view seed) {
    const std::uint64_t hash = stableHash(seed);
    return idFromBits(hash ^ (hash >> 29));
}

} // namespace statewick::inline charts

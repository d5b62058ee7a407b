#include "core/chart/ids.h"

#include <cstdint>
#include <random>

namespace statewick {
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
    // FNV-1a, because std::hash differs between standard libraries.
    std::uint64_t hash = 14695981039346656037ULL;
    for (const char byte : seed) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 1099511628211ULL;
    }
    return idFromBits(hash ^ (hash >> 29));
}

} // namespace statewick

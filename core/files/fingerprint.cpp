#include "core/files/fingerprint.h"

#include "core/files/read_file.h"

#include <fmt/format.h>

namespace statewick::inline charts {

std::uint64_t stableHash(std::string_view bytes) {
    // FNV-1a.
    std::uint64_t hash = 14695981039346656037ULL;
    for (const char byte : bytes) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 1099511628211ULL;
    }
    return hash;
}

std::string fingerprintOf(std::string_view text) {
    return fmt::format("{:016x}", stableHash(text));
}

std::string fingerprintOfFile(const std::string& path) {
    // A pipe would give up what it holds.
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(toPath(path), ignored)) {
        return {};
    }
    const Result<std::string> text = readTextFile(path, bounds::exportBytes);
    return text ? fingerprintOf(*text) : std::string();
}

} // namespace statewick::inline charts

#include "core/files/json_file.h"

#include "core/files/fingerprint.h"
#include "core/files/read_file.h"

namespace statewick::inline charts {

KnownVersion JsonFile::knownVersion() const {
    return {fingerprintOf(text), hasComments};
}

bool isJsonFileOfKind(const std::string& path, std::string_view ending, std::string_view formatKey) {
    constexpr std::size_t headBytes = 4096;
    return path.ends_with(ending) ||
           (!path.ends_with(".fsm.json") &&
            peekFile(path, headBytes).find('"' + std::string(formatKey) + '"') != std::string::npos);
}

} // namespace statewick::inline charts

// The entry for libFuzzer. STATEWICK_READER names the reader.
#include "core/base/text.h"
#include "core/files/read_file.h"
#include "tests/fuzz/readers.h"

#include <fmt/format.h>

#include <cstdlib>
#include <functional>
#include <map>

namespace statewick::fuzz {
namespace {

using Reader = std::function<void(const std::string&)>;

Reader chosenReader() {
    const std::map<std::string, Reader> readers{{"code", readAsCode},
                                                {"scenario", readAsScenario},
                                                {"chart", readAsChart},
                                                {"drawing", readAsDrawing},
                                                {"export", readAsExport},
                                                {"save", readAsSave},
                                                {"world", readAsWorld},
                                                {"world-scenario", readAsWorldScenario},
                                                {"balance", readAsBalance},
                                                {"project", readAsProject},
                                                {"merge", readAsMerge},
                                                {"from-a-game", readAsAGamesMessages},
                                                {"from-the-editor", readAsTheEditorsMessages}};
    const char* name = std::getenv("STATEWICK_READER");
    if (const std::optional<ImportFormat> format = fromWord<ImportFormat>(name ? name : "")) {
        return [chosen = *format](const std::string& text) { readAsForeign(chosen, text); };
    }
    const auto found = readers.find(name ? name : "");
    if (found == readers.end()) {
        fmt::print(stderr, "STATEWICK_READER names no reader; start this through tests/fuzz/run\n");
        std::exit(2);
    }
    return found->second;
}

} // namespace

std::string samplePath(std::string_view name) {
    return fmt::format("{}/tests/fixtures/frozen/{}", STATEWICK_SOURCE_DIR, name);
}

bool leavesItsFolder(std::string_view path) {
    return path.find_first_of("/\\") != std::string_view::npos;
}

void require(bool holds, std::string_view promise) {
    if (!holds) {
        fmt::print(stderr, "BROKEN PROMISE: {}\n", promise);
        std::abort();
    }
}

} // namespace statewick::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto reader = statewick::fuzz::chosenReader();
    if (const auto text = statewick::decodeText({reinterpret_cast<const char*>(data), size})) {
        reader(*text);
    }
    return 0;
}

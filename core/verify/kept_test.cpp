#include "core/verify/kept_test.h"

#include "core/chart/relocation.h"
#include "core/debug/scenario_words.h"
#include "core/files/read_file.h"
#include "core/files/replacing.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::inline verification {

Result<std::string> keepAsTest(const Finding& finding, const std::string& chartPath) {
    std::error_code ignored;
    const std::filesystem::path chart = toPath(chartPath);
    const std::filesystem::path tests = chart.parent_path() / "tests";
    const std::filesystem::path folder =
        std::filesystem::is_directory(tests, ignored) ? tests : chart.parent_path();
    const std::string stem = stemOfChart(chartPath);
    std::string comment = finding.message;
    std::ranges::replace_if(
        comment, [](unsigned char byte) { return byte < ' '; }, ' ');
    for (int number = 1;; ++number) {
        const std::string path =
            fromPath(folder / toPath(fmt::format("{}-{}-{}.scenario", stem, wordFor(finding.code), number)));
        const std::string text =
            fmt::format("{}# {}\n{}", chartLineFor(pathSeenFrom(path, chartPath)), comment, finding.test);
        const auto written = writeOutput({.path = path, .bytes = text, .followsLinks = false});
        if (written) {
            return path;
        }
        if (!exists(std::filesystem::symlink_status(toPath(path), ignored))) {
            return written.error().error;
        }
    }
}

} // namespace statewick::inline verification

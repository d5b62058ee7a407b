#include "core/export/export_request.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/relocation.h"
#include "core/files/read_file.h"

namespace statewick::inline exports {
namespace {

template <class Enum>
Error unknownKind(std::string_view key, const std::string& word) {
    const auto& words = Spelling<Enum>::words;
    return {phrase("the {} of the chart's 'export' is {}; make it one of {}", quote(key), quote(word),
                   join({words.begin(), words.end()}, ", "))};
}

} // namespace

Result<ExportRequest> requestFor(const ExportTarget& target, const std::string& chartPath) {
    const std::string path = pathBeside(chartPath, target.to);
    if (target.to.empty() || (!target.runtime.empty() && !target.format.empty())) {
        return Error{phrase("the chart's 'export' needs 'to', and either a 'runtime' or a 'format'")}.in(
            chartPath);
    }
    if (!target.runtime.empty()) {
        const std::optional<GameRuntime> runtime = fromWord<GameRuntime>(target.runtime);
        if (!runtime) {
            return unknownKind<GameRuntime>("runtime", target.runtime).in(chartPath);
        }
        return ExportRequest{*runtime, path, true};
    }
    const std::optional<ExportFormat> format =
        target.format.empty() ? ExportFormat::Engine : fromWord<ExportFormat>(target.format);
    if (!format) {
        return unknownKind<ExportFormat>("format", target.format).in(chartPath);
    }
    if (!target.to.ends_with(endingOf(*format))) {
        return Error{phrase("the chart's 'export' goes to {}; for this format, name a file that ends in {}",
                            quote(target.to), endingOf(*format))}
            .in(chartPath);
    }
    return ExportRequest{*format, path, true};
}

ExportTarget targetFor(const ExportRequest& request, const std::string& chartPath) {
    ExportTarget target{chartPath.empty() ? canonicalPath(request.path)
                                          : pathSeenFrom(chartPath, request.path)};
    if (const GameRuntime* runtime = std::get_if<GameRuntime>(&request.kind)) {
        target.runtime = wordFor(*runtime);
    } else {
        target.format = wordFor(std::get<ExportFormat>(request.kind));
    }
    return target;
}

} // namespace statewick::inline exports

#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "core/chart/chart_writer.h"
#include "core/files/read_file.h"
#include "core/layout/auto_layout.h"
#include "core/project/selection.h"

#include <algorithm>

namespace statewick::cli {
namespace {

/// Returns whether the file differs, or differed, from the saved form.
Result<bool> formatFile(const std::string& path, const FormatOptions& options) {
    const Result<std::string> bytes = readFile(path);
    Result<std::string> text = bytes ? decodeText(*bytes) : bytes;
    const Result<ChartFile> file = text ? readChart(std::move(*text), path) : text.error().in(path);
    if (!file) {
        return file.error();
    }
    const Chart chart = options.layout ? withFreshLayout(file->chart) : file->chart;
    const std::string formatted = writeChart(chart);
    // Git for Windows checks files out with CRLF.
    std::string held = *bytes;
    std::erase(held, '\r');
    if (formatted == held) {
        return false;
    }
    if (options.check) {
        printError({"this is not in the saved form; run `statewick-cli format` on it", {}, path});
        return true;
    }
    const Result<std::string> copy = saveOver(path, formatted, file->knownVersion());
    if (!copy) {
        return copy.error();
    }
    if (const std::optional<Position> comment = file->source->firstComment(); comment && !copy->empty()) {
        printMessage(Severity::Warning, {"the saved form has no comments, so the original is kept as " +
                                             *copy + "; put remarks in a \"note\" to keep them in the chart",
                                         *comment, path});
    } else if (!copy->empty()) {
        printMessage(
            Severity::Warning,
            {"another program changed this file meanwhile; its version is kept as " + *copy, {}, path});
    }
    return true;
}

} // namespace

ExitStatus formatCommand(const FormatOptions& options) {
    ExitStatus status = ExitStatus::Fine;
    const Result<std::vector<Selected>> charts = selectCharts(options.files);
    if (!charts) {
        printError(charts.error());
        status = ExitStatus::Unusable;
    }
    std::vector<std::string> changed;
    for (const auto& [path, isNamed] : charts ? *charts : std::vector<Selected>()) {
        const Result<bool> differs = formatFile(path, options);
        if (!differs) {
            printError(differs.error());
            status = ExitStatus::Unusable;
        } else if (*differs) {
            changed.push_back(path);
            status = std::max(status, options.check ? ExitStatus::Findings : ExitStatus::Fine);
        }
    }
    if (options.json) {
        printJsonLine(Json::Object{{"changed", Json::strings(changed)}});
    }
    return status;
}

} // namespace statewick::cli

#include "app/cli/export_losses.h"

#include "app/cli/console.h"
#include "core/chart/chart_reader.h"

#include <fmt/format.h>

namespace statewick::cli {

void listExportLosses(const ForeignExport& exported, const std::string& path, Json::Array& problems) {
    if (exported.losses.empty() && exported.caveats.empty()) {
        return;
    }
    // An export or another tool's file has no places to point at.
    const Result<ChartFile> chart = readChartFile(path);
    const auto list = [&](const std::vector<ExportLoss>& losses, const char* code, Severity severity) {
        for (const ExportLoss& loss : losses) {
            const Position position = chart ? chart->source->locate({loss.element}) : Position();
            printMessage(severity,
                         {fmt::format("{}: {} [{}]", loss.where, loss.message, code), position, path});
            problems.push_back(problemJson(code, severity, loss.where, {loss.message, position, path}));
        }
    };
    list(exported.losses, "lost", Severity::Warning);
    list(exported.caveats, "caveat", Severity::Hint);
}

} // namespace statewick::cli

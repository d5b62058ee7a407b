#include "app/cli/other_tools.h"

#include "app/cli/console.h"
#include "core/export/exporter.h"

#include <fmt/core.h>

namespace statewick::cli {
namespace {

void listExportLosses(const ForeignExport& exported, const std::string& path, Json::Array& problems) {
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

} // namespace

ExitStatus exportForAnotherTool(const MachineFile& file, ForeignFormat format, const std::string& output,
                                Json::Array& problems) {
    Result<ForeignExport> exported = exportForeign(*file.definition, format);
    if (!exported) {
        return reportUnusable(exported.error().in(file.sources.front()), problems);
    }
    if (output == "-") {
        print(exported->text);
    } else if (const std::optional<Error> failure =
                   writeExportedText(output, std::move(exported->text), file.sources)) {
        return reportUnusable(*failure, problems);
    }
    if (!exported->losses.empty() || !exported->caveats.empty()) {
        listExportLosses(*exported, file.sources.front(), problems);
    }
    return exported->losses.empty() ? ExitStatus::Fine : ExitStatus::Findings;
}

} // namespace statewick::cli

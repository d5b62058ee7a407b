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
            problems.emplace_back(Json::Object{{"code", code},
                                               {"severity", wordFor(severity)},
                                               {"where", loss.where},
                                               {"message", loss.message},
                                               {"file", path},
                                               {"line", position.line},
                                               {"column", position.column}});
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
        printError(exported.error().in(file.sources.front()));
        return ExitStatus::Unusable;
    }
    if (output == "-") {
        print(exported->text);
    } else if (const std::optional<Error> failure =
                   writeExportedText(output, std::move(exported->text), file.sources)) {
        printError(*failure);
        return ExitStatus::Unusable;
    }
    if (!exported->losses.empty() || !exported->caveats.empty()) {
        listExportLosses(*exported, file.sources.front(), problems);
    }
    return exported->losses.empty() ? ExitStatus::Fine : ExitStatus::Findings;
}

} // namespace statewick::cli

#include "core/compare/compared_file.h"

#include "core/base/json_parser.h"
#include "core/base/phrase.h"
#include "core/compare/exported_chart.h"
#include "core/runtime/definition/engine_json.h"

namespace statewick::inline comparing {

MachineFile ComparedFile::machine() const {
    return chart ? machineFileOf(*chart) : MachineFile{exported, {}, {}};
}

Result<ComparedFile> comparedFileOf(std::string text, const std::string& path) {
    Result<ParsedJson> json = parseJson(text);
    if (!json) {
        return json.error().in(path);
    }
    if (json->root.find(engineFormatKey)) {
        Result<Definition> definition = readEngineJson(json->root, text);
        return definition ? Result<ComparedFile>({std::nullopt, std::move(*definition)})
                          : definition.error().in(path);
    }
    Result<ChartFile> chart = readChart(std::move(text), std::move(*json), path);
    return chart ? Result<ComparedFile>({std::move(*chart)}) : chart.error();
}

Result<std::array<Chart, 2>> chartsToCompare(const ComparedFile& before, const ComparedFile& after) {
    if (before.chart && after.chart) {
        return std::array{before.chart->chart, after.chart->chart};
    }
    std::array<Chart, 2> charts;
    for (const ComparedFile* file : {&before, &after}) {
        const MachineFile machine = file->machine();
        // Through the text, since an export leaves out what a game has no use for.
        const Result<Definition> exported = machine.definition
                                                ? readEngineJson(writeEngineJson(*machine.definition))
                                                : Result<Definition>(Error());
        if (!exported) {
            return Error{phrase("this chart has errors or no states, so it cannot be set against an export; "
                                "mend it, or compare two charts")}
                .in(file->chart->path);
        }
        charts[file == &before ? 0 : 1] = chartOfExport(*exported);
    }
    return charts;
}

} // namespace statewick::inline comparing

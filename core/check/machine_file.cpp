#include "core/check/machine_file.h"

#include "core/check/check.h"
#include "core/files/read_file.h"
#include "core/files/write_file.h"
#include "core/runtime/engine_json.h"
#include "core/runtime/phrase.h"

namespace statewick {

Result<MachineFile> loadMachineFile(const std::string& path) {
    const bool looksLikeExport = peekFile(path, 64).find(engineFormatKey) != std::string::npos;
    Result<std::string> text = readTextFile(path, looksLikeExport ? bounds::exportBytes : bounds::fileBytes);
    if (!text) {
        return text.error();
    }
    Result<ParsedJson> json = parseJson(*text);
    if (!json) {
        return json.error().in(path);
    }
    if (json->root.find(engineFormatKey)) {
        Result<Definition> definition = readEngineJson(json->root, *text);
        if (!definition) {
            return definition.error().in(path);
        }
        return MachineFile{std::move(*definition), {}, {path}};
    }
    Result<ChartFile> chart = readChart(std::move(*text), std::move(*json), path);
    return chart ? Result<MachineFile>(machineFileOf(std::move(*chart))) : chart.error();
}

MachineFile machineFileOf(ChartFile chart) {
    Compilation compilation = checkChart(std::move(chart));
    MachineFile loaded;
    if (!compilation.has(Severity::Error) && !compilation.isModule()) {
        loaded.definition = std::move(compilation.definition);
    }
    loaded.problems = std::move(compilation.problems);
    for (const ChartFile& file : compilation.files) {
        loaded.sources.push_back(file.path);
    }
    return loaded;
}

std::optional<Error> writeExportFile(const Definition& definition, const std::string& path,
                                     const std::vector<std::string>& sources) {
    for (const std::string& source : sources) {
        if (canonicalPath(source) == canonicalPath(path)) {
            return Error{phrase("the export would replace a file that it is made from; choose another name"),
                         {},
                         path};
        }
    }
    const std::string head = peekFile(path, 4096);
    if (!head.empty() && head.find(engineFormatKey) == std::string::npos &&
        (path.ends_with(".fsm.json") || head.find("\"statewick\"") != std::string::npos)) {
        return Error{phrase("the export would replace a chart; choose another name"), {}, path};
    }
    const std::string text = writeEngineJson(definition);
    if (text.size() > bounds::exportBytes) {
        return Error{
            phrase("the export would be larger than the limit of 256 MiB; split the chart up"), {}, path};
    }
    return writeFile(path, text);
}

} // namespace statewick

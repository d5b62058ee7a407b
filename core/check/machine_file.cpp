#include "core/check/machine_file.h"

#include "core/check/check.h"
#include "core/files/read_file.h"
#include "core/runtime/definition/engine_json.h"

namespace statewick::inline analysis {

Result<MachineFile> loadMachineFile(const std::string& path) {
    Result<std::string> text = readMachineText(path);
    return text ? machineFileOfText(std::move(*text), path) : text.error();
}

Result<std::string> readMachineText(const std::string& path) {
    const bool looksLikeExport = peekFile(path, 64).find(engineFormatKey) != std::string::npos;
    return readTextFile(path, looksLikeExport ? bounds::exportBytes : bounds::fileBytes);
}

Result<MachineFile> machineFileOfText(std::string text, const std::string& path) {
    Result<ParsedJson> json = parseJson(text);
    if (!json) {
        return json.error().in(path);
    }
    if (json->root.find(engineFormatKey)) {
        Result<Definition> definition = readEngineJson(json->root, text);
        if (!definition) {
            return definition.error().in(path);
        }
        return MachineFile{std::move(*definition), {}, {path}};
    }
    Result<ChartFile> chart = readChart(std::move(text), std::move(*json), path);
    return chart ? Result<MachineFile>(machineFileOf(std::move(*chart))) : chart.error();
}

MachineFile machineFileOf(ChartFile chart) {
    Compilation compilation = checkChart(std::move(chart));
    MachineFile loaded;
    if (compilation.canRun()) {
        loaded.definition = std::move(compilation.definition);
    }
    loaded.exportTarget = compilation.files.front().chart.exportTarget;
    loaded.problems = std::move(compilation.problems);
    for (const ChartFile& file : compilation.files) {
        loaded.sources.push_back(file.path);
    }
    return loaded;
}

} // namespace statewick::inline analysis

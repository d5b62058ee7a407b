#include "core/import/any_file.h"

#include "core/files/read_file.h"
#include "core/import/tidied_import.h"

namespace statewick::inline imports {
namespace {

/// As Statewick saves its files. This spares them being parsed twice.
bool startsAsOwnFile(std::string_view text) {
    text = trimmed(text);
    const std::string_view firstKey = text.starts_with('{') ? trimmed(text.substr(1)) : "";
    return firstKey.starts_with("\"statewick\"") || firstKey.starts_with("\"statewickEngine\"");
}

} // namespace

Result<AnyChartFile> readAnyChart(std::string text, const std::string& path, const std::string& machine) {
    if (const auto format = startsAsOwnFile(text) ? std::nullopt : foreignFormatOf(text, path)) {
        Result<ImportedChart> imported = importChart(text, path, {format, machine});
        if (!imported) {
            return imported.error();
        }
        ImportedChart tidied = tidiedImport(std::move(*imported));
        return AnyChartFile{
            {std::move(tidied.chart)}, true, std::move(tidied.losses), std::move(tidied.machines)};
    }
    Result<ChartFile> file = readChart(std::move(text), path);
    return file ? Result<AnyChartFile>(AnyChartFile{std::move(*file)}) : file.error();
}

Result<AnyChartFile> readAnyChartFile(const std::string& path, const std::string& machine) {
    Result<std::string> text = readTextFile(path);
    return text ? readAnyChart(std::move(*text), path, machine) : explainedAsBinary(text.error(), path);
}

Result<AnyMachineFile> loadAnyMachineFile(const std::string& path) {
    Result<std::string> text = readMachineText(path);
    if (!text) {
        return explainedAsBinary(text.error(), path);
    }
    if (const auto format = startsAsOwnFile(*text) ? std::nullopt : foreignFormatOf(*text, path)) {
        Result<ImportedChart> imported = importChart(*text, path, {format});
        if (!imported) {
            return imported.error();
        }
        return AnyMachineFile{machineFileOf(*imported, path), imported->losses};
    }
    Result<MachineFile> file = machineFileOfText(std::move(*text), path);
    return file ? Result<AnyMachineFile>(AnyMachineFile{std::move(*file)}) : file.error();
}

MachineFile machineFileOf(const ImportedChart& imported, const std::string& path) {
    MachineFile file = machineFileOf(ChartFile{imported.chart, path});
    // The other tool's file is no place to merge them, and importing it does.
    std::erase_if(file.problems, [](const Problem& problem) { return problem.code == ProblemCode::Untidy; });
    for (Problem& problem : file.problems) {
        if (const auto found = imported.positions.find(problem.anchor.id);
            found != imported.positions.end()) {
            problem.position = found->second;
        }
    }
    return file;
}

} // namespace statewick::inline imports

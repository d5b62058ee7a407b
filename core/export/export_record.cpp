#include "core/export/export_record.h"

#include "core/base/json_parser.h"
#include "core/chart/relocation.h"
#include "core/files/read_file.h"
#include "core/files/replacing.h"

namespace statewick::inline exports {
namespace {

constexpr const char* recordFormatKey = "statewickExportRecord";

} // namespace

std::string exportRecordPath(const std::string& folder, const std::string& name) {
    // With the ending of its file, a record would be taken for a script or an asset.
    return fromPath(toPath(folder) / exportRecordFolder / toPath(name + ".record"));
}

std::optional<ExportRecord> readExportRecord(const std::string& path) {
    const Result<std::string> text = readTextFile(path);
    const Result<ParsedJson> json = text ? parseJson(*text) : text.error();
    const Json* files = json && json->root.find(recordFormatKey) ? json->root.find("files") : nullptr;
    if (!files) {
        return std::nullopt;
    }
    const auto textOf = [&json](const char* key) {
        const Json* value = json->root.find(key);
        return value ? value->text() : std::string();
    };
    const std::string chart = textOf("chart");
    ExportRecord record{chart.empty() ? chart : canonicalPath(pathBeside(path, chart)), textOf("id"),
                        textOf("name")};
    for (const Json::Member& file : files->members()) {
        record.fingerprints[file.key] = file.value.text();
    }
    return record;
}

std::optional<Error> writeExportRecord(const std::string& path, const ExportRecord& record) {
    Json files = Json::Object();
    for (const auto& [name, fingerprint] : record.fingerprints) {
        files.add(name, fingerprint);
    }
    std::error_code ignored;
    std::filesystem::create_directories(toPath(path).parent_path(), ignored);
    const Json json = Json::Object{
        {recordFormatKey, 1},
        {"chart", record.chartPath.empty() ? std::string() : pathSeenFrom(path, record.chartPath)},
        {"id", record.chartId},
        {"name", record.chartName},
        {"files", std::move(files)}};
    // Its name is mark enough, so that one with git's conflict markers is mended too.
    const auto written = writeOutput({.path = path,
                                      .bytes = toText(json) + '\n',
                                      .mark = [](std::string_view) { return true; },
                                      .followsLinks = false});
    return written ? std::nullopt : std::optional(written.error().error);
}

} // namespace statewick::inline exports

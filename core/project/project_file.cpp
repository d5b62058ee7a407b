#include "core/project/project_file.h"

#include "core/base/json_fields.h"
#include "core/base/json_parser.h"
#include "core/chart/relocation.h"
#include "core/files/read_file.h"
#include "core/files/replacing.h"

namespace statewick::inline projects {
namespace {

constexpr std::string_view projectFormatKey = "statewickProject";

/// A misspelt key would silently export nothing, and a build server would pass.
void refuseOtherKeys(const JsonFields& fields, FirstError& complaint, std::string_view known) {
    for (const Json::Member& member : fields.rest()) {
        complaint.raise(member.value, phrase("the key {} is unknown; remove it, or make it one of {}",
                                             quote(member.key), known));
    }
}

ExportTarget readProjectTarget(const Json& json, FirstError& complaint) {
    JsonFields fields(json, phraseForLater("an export target"), complaint);
    const std::optional<GameRuntime> runtime = fields.word<GameRuntime>("runtime");
    const std::optional<ExportFormat> format = fields.word<ExportFormat>("format");
    ExportTarget target{fields.text("to"), std::string(runtime ? wordFor(*runtime) : ""),
                        std::string(format ? wordFor(*format) : "")};
    target.onSave = !fields.take("onSave") || fields.flag("onSave");
    refuseOtherKeys(fields, complaint, "runtime, format, to, onSave");
    if (target.to.empty() || (runtime && format)) {
        complaint.raise(
            json, phrase("an export target needs a folder under 'to', and either a 'runtime' or a 'format'"));
    }
    return target;
}

} // namespace

std::string findProjectFile(const std::string& path) {
    namespace fs = std::filesystem;
    fs::path folder = toPath(canonicalPath(path));
    std::error_code ignored;
    while (!fs::exists(folder / projectFileName, ignored)) {
        if (!folder.has_relative_path()) {
            return {};
        }
        folder = folder.parent_path();
    }
    const fs::path file = folder / projectFileName;
    return fromPath(toPath(path).is_absolute() ? file : file.lexically_proximate(toPath(canonicalPath("."))));
}

std::string projectFolderOf(const std::string& path) {
    const std::string file = findProjectFile(path);
    const std::string folder =
        file.empty() && isFolder(path) ? path : fromPath(toPath(file.empty() ? path : file).parent_path());
    return folder.empty() ? "." : folder;
}

Result<ProjectSettings> readProjectSettings(std::string_view text, const std::string& path) {
    const Result<ParsedJson> json = parseJson(text);
    if (!json) {
        return json.error().in(path);
    }
    FirstError complaint;
    JsonFields fields(json->root, phraseForLater("the project"), complaint);
    fields.require(projectFormatKey);
    if (const int version = fields.integer(projectFormatKey).value_or(1); version > projectFormatVersion) {
        complaint.raise(
            *json->root.find(projectFormatKey),
            phrase(
                "this project has format version {}, which is newer than this program's {}; update Statewick",
                version, projectFormatVersion));
    } else if (version < 1) {
        fields.refuse(projectFormatKey, *json->root.find(projectFormatKey), phrase("the format version, 1"));
    }
    ProjectSettings settings{path};
    for (const Json& target : fields.list("exports")) {
        settings.exports.push_back(readProjectTarget(target, complaint));
    }
    fields.text("note");
    fields.text("$schema");
    refuseOtherKeys(fields, complaint, "exports, note");
    return complaint ? Result<ProjectSettings>(complaint.toError(text).in(path)) : settings;
}

Result<ProjectSettings> readProjectFile(const std::string& path) {
    const Result<std::string> text = readTextFile(path);
    return text ? readProjectSettings(*text, path) : text.error();
}

std::optional<Error> makeProject(const std::string& folder) {
    const std::filesystem::path path = toPath(folder) / projectFileName;
    if (std::error_code ignored; std::filesystem::exists(path, ignored)) {
        return std::nullopt;
    }
    const Json settings =
        Json::Object{{std::string(projectFormatKey), projectFormatVersion}, {"exports", Json::Array()}};
    const auto written = writeOutput({fromPath(path), toText(settings) + '\n'});
    return written ? std::nullopt : std::optional(written.error().error);
}

ExportRequest requestFor(const ProjectSettings& settings, const ExportTarget& target,
                         const std::string& chartPath) {
    const std::string folder = pathBeside(settings.path, target.to);
    if (const std::optional<GameRuntime> runtime = fromWord<GameRuntime>(target.runtime)) {
        return {*runtime, folder, true};
    }
    const ExportFormat format = fromWord<ExportFormat>(target.format).value_or(ExportFormat::Engine);
    return {format, fromPath(toPath(folder) / toPath(stemOfChart(chartPath).append(endingOf(format)))), true};
}

} // namespace statewick::inline projects

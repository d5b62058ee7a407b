#pragma once

#include "core/chart/chart.h"
#include "core/export/export_request.h"

namespace statewick::inline projects {

inline constexpr std::string_view projectFileName = "statewick.project.json";
inline constexpr int projectFormatVersion = 1;

/// What a `statewick.project.json` says.
struct ProjectSettings {
    std::string path;
    /// Each `to` is a folder, relative to the file. Unlike a chart's target, `onSave` is on unless it says
    /// not.
    std::vector<ExportTarget> exports = {};
};

/// The nearest project file in or above a folder, or above a file. It is relative if `path` is. Empty if
/// there is none.
std::string findProjectFile(const std::string& path);

/// The folder that holds a file's project: that of its project file, or else its own.
std::string projectFolderOf(const std::string& path);

Result<ProjectSettings> readProjectSettings(std::string_view text, const std::string& path);
Result<ProjectSettings> readProjectFile(const std::string& path);
/// Gives a folder a project file, unless it has one.
std::optional<Error> makeProject(const std::string& folder);

/// Where one of the project's targets puts a chart.
ExportRequest requestFor(const ProjectSettings& settings, const ExportTarget& target,
                         const std::string& chartPath);

} // namespace statewick::inline projects

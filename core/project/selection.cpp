#include "core/project/selection.h"

#include "core/base/phrase.h"
#include "core/files/read_file.h"
#include "core/project/project.h"
#include "core/project/project_file.h"

#include <algorithm>
#include <set>

namespace statewick::inline projects {
namespace {

/// A project's file stands for its folder.
std::string folderIfProjectFile(const std::string& path) {
    std::error_code ignored;
    return toPath(path).filename() == projectFileName && std::filesystem::exists(toPath(path), ignored)
               ? projectFolderOf(path)
               : path;
}

Result<std::vector<Selected>> filesOfPaths(const std::vector<std::string>& paths, bool wantsWorlds) {
    std::vector<Selected> selected;
    std::set<std::string> seen;
    for (const std::string& given : paths) {
        const std::string path = folderIfProjectFile(given);
        const auto found = wantsWorlds ? filesAt(path, {".fsm.json", ".world.json", ".balance.json"})
                                       : filesAt(path, {".fsm.json"});
        if (!found) {
            return found.error();
        }
        if (found->empty()) {
            return Error{phrase("there is no *.fsm.json in this folder; name one that has charts")}.in(path);
        }
        for (const std::string& file : *found) {
            if (seen.insert(canonicalPath(file)).second) {
                selected.push_back({path == "." ? file.substr(2) : file, file == path});
            }
        }
    }
    return selected;
}

} // namespace

Result<std::vector<Selected>> selectCharts(const std::vector<std::string>& paths) {
    return filesOfPaths(paths, false);
}

Result<std::vector<Selected>> selectWholes(const std::vector<std::string>& paths, bool wantsWorlds) {
    Result<std::vector<Selected>> listed = filesOfPaths(paths, wantsWorlds);
    std::vector<std::string> scope;
    std::set<std::string> projects;
    for (const std::string& path : paths) {
        scope.push_back(folderIfProjectFile(path));
        if (const std::string file = findProjectFile(path);
            !file.empty() && projects.insert(canonicalPath(file)).second &&
            canonicalPath(projectFolderOf(file)) != canonicalPath(scope.back())) {
            scope.push_back(projectFolderOf(file));
        }
    }
    if (!listed || (listed->size() == 1 && projects.empty())) {
        return listed;
    }
    const Result<Project> project = Project::load(scope);
    if (!project) {
        return project.error();
    }
    std::vector<Selected> wholes;
    std::map<const ProjectFile*, std::size_t> positions;
    for (const Selected& each : *listed) {
        const ProjectFile* file = project->find(each.path);
        // The users of a chart that stands alone were not asked for.
        for (const ProjectFile* whole :
             file && project->isPart(*file) ? project->wholesOf(*file) : Project::Files{file}) {
            const auto [position, isNew] = positions.try_emplace(whole, wholes.size());
            if (isNew || !whole) {
                wholes.push_back(whole == file ? each : Selected{whole->path});
            } else if (whole == file) {
                wholes[position->second] = each;
            }
        }
    }
    return wholes;
}

Result<std::vector<std::string>> selectScenarios(const std::vector<std::string>& paths) {
    std::vector<std::string> scenarios;
    std::set<std::string> seen;
    std::optional<Project> last;
    for (const std::string& given : paths) {
        const std::string path = folderIfProjectFile(given);
        Result<std::vector<std::string>> found = filesAt(path, {".scenario"});
        if (std::error_code ignored; found &&
                                     (path.ends_with(".fsm.json") || path.ends_with(".world.json")) &&
                                     std::filesystem::is_regular_file(toPath(path), ignored)) {
            Result<Project> project = last && last->find(path) ? std::move(*last) : Project::around(path);
            if (!project) {
                return project.error();
            }
            last = std::move(*project);
            found->clear();
            std::ranges::transform(last->scenariosOf(*last->find(path)), std::back_inserter(*found),
                                   &ProjectFile::path);
        }
        if (!found) {
            return found;
        }
        std::ranges::copy_if(*found, std::back_inserter(scenarios), [&seen](const std::string& file) {
            return seen.insert(canonicalPath(file)).second;
        });
    }
    return scenarios;
}

} // namespace statewick::inline projects

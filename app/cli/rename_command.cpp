#include "app/cli/console.h"
#include "app/cli/team_commands.h"
#include "core/files/read_file.h"
#include "core/project/renaming/rename.h"

#include <fmt/format.h>

namespace statewick::cli {
namespace {

/// `Awake/Flee` may become `Run` or `Awake/Run`, and `Mood.calm` may become `quiet` or `Mood.quiet`.
std::string ownNameIn(const RenameOptions& options, const Renamed& renamed) {
    const std::string owner = options.from.substr(0, options.from.size() - renamed.name().size());
    return options.to.starts_with(owner) ? options.to.substr(owner.size()) : options.to;
}

Result<ProjectEdit> renameAsAsked(const RenameOptions& options) {
    if (const Result<std::string> bytes = readFile(options.chart); !bytes) {
        return bytes.error();
    }
    const Result<Project> project = Project::around(options.chart);
    if (!project) {
        return project.error();
    }
    const ProjectFile* chart = project->find(options.chart);
    const Result<Renamed> renamed = chart ? findRenamed(*project, *chart, options.from, options.kind)
                                          : Error{"this is no ordinary file; name a chart"}.in(options.chart);
    Result<ProjectEdit> edit =
        renamed ? planRename(*project, *renamed, ownNameIn(options, *renamed)) : renamed.error();
    const std::optional<Error> failure =
        edit && !options.isDryRun ? changeTogether(edit->files) : std::nullopt;
    return failure ? *failure : std::move(edit);
}

} // namespace

ExitStatus renameCommand(const RenameOptions& options) {
    const Result<ProjectEdit> edit = renameAsAsked(options);
    if (!edit) {
        return failAsUnusable(edit.error(), options.json);
    }
    for (const std::string& remark : edit->remarks) {
        printWarning({remark, {}, options.chart});
    }
    std::vector<std::string> changed;
    for (const FileChange& change : edit->files) {
        if (change.before) {
            changed.push_back(change.path);
        }
    }
    std::ranges::sort(changed);
    Json::Array places;
    for (const ProjectPlace& place : edit->places) {
        places.push_back(Json::Object{{"file", place.path},
                                      {"line", place.line},
                                      {"where", place.title},
                                      {"old", place.text},
                                      {"new", place.newText}});
        if (!options.json) {
            printPlain(fmt::format("{}:{}: {}{}{} → {}", place.path, place.line, place.title,
                                   place.title.empty() ? "" : ": ", place.text, place.newText));
        }
    }
    if (options.json) {
        printJsonLine(Json::Object{{"changed", Json::strings(changed)}, {"places", std::move(places)}});
    } else {
        printPlain(fmt::format("{} {} in {}", options.isDryRun ? "would change" : "changed",
                               counted(edit->places.size(), "place"), counted(changed.size(), "file")));
    }
    return ExitStatus::Fine;
}

} // namespace statewick::cli

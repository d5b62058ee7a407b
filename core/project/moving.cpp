#include "core/project/moving.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/relocation.h"
#include "core/debug/scenario_words.h"
#include "core/expr/lexer.h"
#include "core/files/read_file.h"
#include "core/project/project_file.h"
#include "core/scenario/scenario_line.h"

#include <algorithm>

namespace statewick::inline projects {
namespace {

/// `file` goes to `path`, which may be where it is, and the file with the key `moved` goes to `movedPath`.
void relink(ProjectEdit& edit, const ProjectFile& file, const std::string& path, const std::string& moved,
            const std::string& movedPath) {
    const std::string destination = path == file.path ? "" : path;
    const PathMover nameFor = [&](const std::string& relative) {
        return canonicalPath(pathBeside(file.path, relative)) == moved
                   ? pathSeenFrom(path, movedPath)
                   : relocatedPath(relative, file.path, path);
    };
    if (file.chart) {
        Chart chart = file.chart->chart;
        chart.exportTarget = relocated(chart, file.path, path).exportTarget;
        std::ranges::transform(chart.uses, chart.uses.begin(), nameFor);
        chart.root = withIncludesMoved(chart.root, nameFor);
        return edit.setChart(file, chart, destination);
    }
    TextPatch patch(file.text);
    const bool staysInItsFolder =
        canonicalPath(pathBeside(path, ".")) == canonicalPath(pathBeside(file.path, "."));
    for (const FileLink& link : file.links) {
        if (link.target != moved && staysInItsFolder) {
            continue;
        }
        const std::string name = pathSeenFrom(path, link.target == moved ? movedPath : link.target);
        if (file.kind != FileKind::Scenario) {
            patch.replaceString(link.offset, name);
            continue;
        }
        const std::string rest =
            file.text.substr(link.offset, file.text.find('\n', link.offset) - link.offset);
        const Token first = tokenize(rest).front();
        const std::size_t length =
            first.kind == Token::Kind::String ? first.span.end : chartNamedBy("chart " + rest)->size();
        patch.replace({link.offset, link.offset + length},
                      std::string(trimmed(chartLineFor(name).substr(std::string_view("chart").size()))));
    }
    edit.setText(file, patch.result(), destination);
}

} // namespace

Result<ProjectEdit> planMove(const Project& project, const ProjectFile& file, const std::string& path) {
    constexpr std::string_view endings[] = {".fsm.json", ".world.json", ".scenario", ".balance.json"};
    const std::string_view ending = endings[static_cast<int>(file.kind)];
    if (!path.ends_with(ending)) {
        return Error{
            phrase("the project would not find it under this name; choose one that ends in {}", ending)}
            .in(path);
    }
    if (std::error_code ignored; std::filesystem::exists(toPath(path), ignored)) {
        return Error{phrase("there is a file here already; choose another name")}.in(path);
    }
    const std::string name = fromPath(toPath(file.path).filename());
    for (const ProjectFile* each : project.files()) {
        if (each->unreadable && (each == &file || each->text.find(name) != std::string::npos)) {
            return Error{
                phrase("this file would have to follow, and cannot be read: {}", each->unreadable->message),
                each->unreadable->position, each->path};
        }
    }
    ProjectEdit edit;
    relink(edit, file, path, file.key, path);
    for (const ProjectFile* referrer : project.referrersOf(file)) {
        if (referrer != &file) {
            relink(edit, *referrer, referrer->path, file.key, path);
        }
    }
    const bool isExported = file.chart && !project.isPart(file) &&
                            (file.chart->chart.exportTarget || !findProjectFile(file.path).empty());
    if (isExported && stemOfChart(file.path) != stemOfChart(path)) {
        edit.remarks.push_back(
            phrase("an export is named after its chart's file, so the game has to load {}.json from now on",
                   stemOfChart(path)));
    }
    return edit;
}

} // namespace statewick::inline projects

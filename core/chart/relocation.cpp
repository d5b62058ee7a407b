#include "core/chart/relocation.h"

#include "core/files/read_file.h"

#include <algorithm>

namespace statewick::inline charts {
namespace {

std::string folderOfFile(const std::string& file) {
    return canonicalPath(pathBeside(file, "."));
}

bool includesAChart(const State& state) {
    return !state.includedChart.empty() ||
           std::ranges::any_of(state.children, [](const auto& child) { return includesAChart(*child); });
}

} // namespace

bool namesOtherFiles(const Chart& chart) {
    return !chart.uses.empty() || includesAChart(*chart.root);
}

Shared<State> withIncludesMoved(Shared<State> state, const PathMover& moved) {
    if (!state->includedChart.empty()) {
        std::string path = moved(state->includedChart);
        state.edit().includedChart = std::move(path);
    }
    for (std::size_t index = 0; index < state->children.size(); ++index) {
        Shared<State> child = withIncludesMoved(state->children[index], moved);
        if (!child.sharesWith(state->children[index])) {
            state.edit().children[index] = std::move(child);
        }
    }
    return state;
}

std::string stemOfChart(const std::string& path) {
    const std::filesystem::path stem = toPath(path).stem();
    return fromPath(stem.extension() == ".fsm" ? stem.stem() : stem);
}

std::string pathSeenFrom(const std::string& file, const std::string& target) {
    return fromPath(toPath(canonicalPath(target)).lexically_proximate(toPath(folderOfFile(file))));
}

std::string relocatedPath(const std::string& path, const std::string& oldFile, const std::string& newFile) {
    const bool stays = toPath(path).is_absolute() || folderOfFile(oldFile) == folderOfFile(newFile);
    return stays ? path : pathSeenFrom(newFile, pathBeside(oldFile, path));
}

Chart relocated(const Chart& chart, const std::string& oldFile, const std::string& newFile) {
    Chart result = chart;
    if (result.exportTarget && !result.exportTarget->to.empty()) {
        // A chart that has no file yet can only know the whole path.
        std::string& to = result.exportTarget->to;
        to = oldFile.empty() ? pathSeenFrom(newFile, to) : relocatedPath(to, oldFile, newFile);
    }
    if (oldFile.empty() || folderOfFile(oldFile) == folderOfFile(newFile)) {
        return result;
    }
    const PathMover moved = [&](const std::string& path) { return relocatedPath(path, oldFile, newFile); };
    for (std::string& used : result.uses) {
        used = moved(used);
    }
    result.root = withIncludesMoved(chart.root, moved);
    return result;
}

} // namespace statewick::inline charts

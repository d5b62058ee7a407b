#include "core/chart/relocation.h"

#include "core/files/read_file.h"

#include <functional>

namespace statewick {
namespace {

using PathMover = std::function<std::string(const std::string&)>;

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

} // namespace

Chart relocated(const Chart& chart, const std::string& oldFile, const std::string& newFile) {
    const std::filesystem::path newFolder = toPath(canonicalPath(pathBeside(newFile, ".")));
    if (oldFile.empty() || toPath(canonicalPath(pathBeside(oldFile, "."))) == newFolder) {
        return chart;
    }
    const PathMover moved = [&](const std::string& path) {
        const bool isAbsolute = toPath(path).is_absolute();
        return isAbsolute
                   ? path
                   : fromPath(
                         toPath(canonicalPath(pathBeside(oldFile, path))).lexically_proximate(newFolder));
    };
    Chart result = chart;
    for (std::string& used : result.uses) {
        used = moved(used);
    }
    result.root = withIncludesMoved(chart.root, moved);
    return result;
}

} // namespace statewick

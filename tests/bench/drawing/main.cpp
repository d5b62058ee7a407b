// Draws charts, and prints their boxes and lines as JSON for compare.mjs.
//   drawing-bench              charts that are placed as if by hand
//   drawing-bench FILE...      these charts or imports, laid out afresh
#include "core/chart/chart_reader.h"
#include "core/drawing/drag_preview.h"
#include "core/drawing/edits/layout_edits.h"
#include "core/files/read_file.h"
#include "core/import/importer.h"
#include "core/layout/auto_layout.h"
#include "tests/core/drawing/hand_placed.h"

#include <fmt/format.h>

#include <chrono>

namespace {

using namespace statewick;

template <class Work>
double millisecondsOf(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

std::string textOf(const Rect& box) {
    return fmt::format(R"({{"x": {}, "y": {}, "width": {}, "height": {}}})", box.left, box.top, box.width(),
                       box.height());
}

std::string textOf(const LineShape& line) {
    std::vector<std::string> points;
    points.reserve(line.points.size());
    for (const Point point : line.points) {
        points.push_back(fmt::format(R"({{"x": {}, "y": {}}})", point.x, point.y));
    }
    return fmt::format(R"({{"isArrow": {}, "points": [{}]}})", line.isArrow, fmt::join(points, ","));
}

std::string geometryOf(const ChartIndex& index, const Drawing& drawing) {
    std::vector<std::string> states;
    for (StateIndex state = rootState + 1; state < index.tree().size(); ++state) {
        const StateShape& shape = drawing.states[state];
        states.push_back(fmt::format(R"({{"id": {}, "parent": {}, "header": {}, "box": {}}})", state,
                                     index.tree().parent(state), shape.header.height, textOf(shape.box)));
    }
    std::vector<std::string> edges;
    for (std::size_t number = 0; number < drawing.transitions.size(); ++number) {
        const TransitionShape& shape = drawing.transitions[number];
        const Connection& connection = drawing.connections[number];
        if (shape.isRows || shape.isHidden) {
            continue;
        }
        std::vector<std::string> lines;
        for (std::size_t line = shape.pills.size(); line < shape.lines.size(); ++line) {
            lines.push_back(textOf(shape.lines[line]));
        }
        edges.push_back(fmt::format(
            R"({{"sources": [{}], "targets": [{}], "home": {}, "label": {}, "lines": [{}]}})",
            fmt::join(connection.isWildcard ? std::vector<StateIndex>() : connection.sources, ","),
            fmt::join(connection.targets, ","), connection.home, textOf(shape.labelArea()),
            fmt::join(lines, ",")));
    }
    return fmt::format(R"("states": [{}], "edges": [{}])", fmt::join(states, ","), fmt::join(edges, ","));
}

/// Drags each state a little way, and gives the time of each step.
std::vector<double> dragSteps(const ChartIndex& index, const Drawing& drawing) {
    std::vector<double> times;
    DragPreview preview(index, drawing);
    for (StateIndex state = rootState + 1; state < index.tree().size(); ++state) {
        const std::unordered_set<Id> ids{drawing.states[state].id};
        for (const Point by : {Point{20, 10}, Point{-60, 45}, Point{150, -90}}) {
            const Placements layout = withMoved(index, drawing, ids, by).layout;
            times.push_back(millisecondsOf([&] { preview.show(layout, ids); }));
        }
    }
    return times;
}

void printHandPlaced() {
    constexpr int chartsOfASize = 3;
    for (int number = 4 * chartsOfASize; number < 41 * chartsOfASize; ++number) {
        const ChartIndex index(test::handPlacedChart(number, number / chartsOfASize));
        Drawing drawing;
        const double time = millisecondsOf([&] { drawing = drawChart(index); });
        fmt::print("{{\"milliseconds\": {}, \"dragSteps\": [{}], {}}}\n", time,
                   fmt::join(dragSteps(index, drawing), ","), geometryOf(index, drawing));
    }
}

Result<Chart> chartIn(const std::string& path) {
    const Result<std::string> text = readTextFile(path);
    if (!text) {
        return text.error();
    }
    if (foreignFormatOf(*text, path)) {
        const Result<ImportedChart> imported = importChart(*text, path);
        return imported ? Result<Chart>(imported->chart) : imported.error();
    }
    const Result<ChartFile> file = readChart(*text, path);
    return file ? Result<Chart>(file->chart) : file.error();
}

} // namespace

int main(int count, char** arguments) {
    if (count == 1) {
        printHandPlaced();
    }
    for (const std::string& path : std::vector<std::string>(arguments + 1, arguments + count)) {
        Result<Chart> chart = chartIn(path);
        if (!chart) {
            fmt::print(stderr, "{}: {}\n", path, chart.error().message);
            return 1;
        }
        const double time = millisecondsOf([&] { *chart = withFreshLayout(*chart); });
        const ChartIndex index(*chart);
        fmt::print("{{\"milliseconds\": {}, {}}}\n", time, geometryOf(index, drawChart(index)));
    }
}

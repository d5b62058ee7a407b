#include "core/layout/level_graph.h"

#include <cmath>

namespace statewick::inline drawings {
namespace {

constexpr int gapInCell = 28;
constexpr int gapBetweenLabels = 14;
constexpr int gapBetweenCells = 44;

/// A state with its labels in a column to the right, or a label that belongs to no state.
struct RowCell {
    std::vector<int> boxes;
    Size size;
};

/// Also places each box from the corner of its cell.
std::vector<RowCell> cellsOf(const LevelGraph& graph, LevelLayout& layout) {
    std::vector<int> owners(graph.boxes.size(), -1);
    std::vector<std::vector<int>> labels(graph.boxes.size());
    for (const LevelGraph::Link& link : graph.links) {
        if (owners[link.label] < 0) {
            owners[link.label] = link.state;
            labels[link.state].push_back(link.label);
        }
    }
    std::vector<RowCell> cells;
    for (const int box : inOrderOfEdges(graph, Walk::DepthFirst)) {
        if (owners[box] >= 0) {
            continue;
        }
        Rect all = layout[box] = Rect::at({}, graph.boxes[box]);
        Point next{all.right + gapInCell, 7};
        for (const int label : labels[box]) {
            layout[label] = Rect::at(next, graph.boxes[label]);
            all = all.united(layout[label]);
            next.y = layout[label].bottom + gapBetweenLabels;
        }
        labels[box].push_back(box);
        cells.push_back({std::move(labels[box]), all.size()});
    }
    return cells;
}

/// Regions in one row get one height, and regions in one column one width.
void stretchRegions(LevelLayout& layout, int regionCount) {
    const Rect all = boundsOf(layout);
    const bool isRow = std::ranges::all_of(layout, [&](const Rect& place) { return place.top == all.top; });
    const bool isColumn =
        std::ranges::all_of(layout, [&](const Rect& place) { return place.left == all.left; });
    for (int region = 0; region < regionCount && isRow != isColumn; ++region) {
        (isRow ? layout[region].bottom : layout[region].right) = isRow ? all.bottom : all.right;
    }
}

} // namespace

LevelLayout layOutInRows(const LevelGraph& graph, double aspect) {
    LevelLayout layout(graph.boxes.size());
    const std::vector<RowCell> cells = cellsOf(graph, layout);
    double area = 0;
    for (const RowCell& cell : cells) {
        area += 1.0 * (cell.size.width + gapBetweenCells) * (cell.size.height + gapBetweenCells);
    }
    const int width = static_cast<int>(std::sqrt(area * aspect) * 1.15);
    Point next;
    int rowBottom = 0;
    bool runsBack = false;
    for (const RowCell& cell : cells) {
        if (next.x > 0 && next.x + cell.size.width > width) {
            next = {0, rowBottom + gapBetweenCells};
            // Rows run to and fro, so that a chain has no long way back.
            runsBack = !runsBack && !graph.links.empty();
        }
        const Point corner{runsBack ? width - next.x - cell.size.width : next.x, next.y};
        for (const int box : cell.boxes) {
            Rect& place = layout[box];
            place = Rect::at(corner + Point{runsBack ? cell.size.width - place.right : place.left, place.top},
                             place.size());
        }
        rowBottom = std::max(rowBottom, next.y + cell.size.height);
        next.x += cell.size.width + gapBetweenCells;
    }
    if (graph.hasRegions && graph.links.empty()) {
        stretchRegions(layout, graph.stateCount);
    }
    return layout;
}

} // namespace statewick::inline drawings

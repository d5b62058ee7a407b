#include "core/layout/level_graph.h"

#include <cmath>

namespace statewick {
namespace {

constexpr int gapInCell = 26;
constexpr int gapBetweenLabels = 12;
constexpr int gapBetweenCells = 34;

/// A state with its labels in a column to the right, or a label that belongs to no state.
struct Cell {
    std::vector<int> boxes;
    Size size;
};

/// Depth first, so that a state tends to lie beside the one that leads to it.
std::vector<int> inOrderOfEdges(const LevelGraph& graph) {
    std::vector<std::vector<int>> successors(graph.boxes.size());
    for (const LevelGraph::Link& link : graph.links) {
        successors[link.from].push_back(link.to);
    }
    std::vector<int> order;
    std::vector<bool> isListed(graph.boxes.size());
    for (int start = 0; start < std::ssize(graph.boxes); ++start) {
        for (std::vector<int> stack{start}; !stack.empty();) {
            const int box = stack.back();
            stack.pop_back();
            if (!isListed[box]) {
                isListed[box] = true;
                order.push_back(box);
                stack.insert(stack.end(), successors[box].rbegin(), successors[box].rend());
            }
        }
    }
    return order;
}

/// Also places each box from the corner of its cell.
std::vector<Cell> cellsOf(const LevelGraph& graph, LevelLayout& layout) {
    std::vector<int> owners(graph.boxes.size(), -1);
    std::vector<std::vector<int>> labels(graph.boxes.size());
    for (const LevelGraph::Link& link : graph.links) {
        const auto [state, label] = std::minmax(link.from, link.to);
        if (label >= graph.stateCount && owners[label] < 0) {
            owners[label] = state;
            labels[state].push_back(label);
        }
    }
    std::vector<Cell> cells;
    for (const int box : inOrderOfEdges(graph)) {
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

} // namespace

LevelLayout layOutInRows(const LevelGraph& graph, double aspect) {
    LevelLayout layout(graph.boxes.size());
    const std::vector<Cell> cells = cellsOf(graph, layout);
    double area = 0;
    for (const Cell& cell : cells) {
        area += 1.0 * (cell.size.width + gapBetweenCells) * (cell.size.height + gapBetweenCells);
    }
    const int width = static_cast<int>(std::sqrt(area * aspect) * 1.15);
    Point next;
    int rowBottom = 0;
    bool runsBack = false;
    for (const Cell& cell : cells) {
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
    return layout;
}

} // namespace statewick

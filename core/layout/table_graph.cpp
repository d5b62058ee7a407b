#include "core/layout/table_graph.h"

#include "core/drawing/metrics.h"

#include <span>

namespace statewick::inline drawings {
namespace {

using Link = LevelGraph::Link;
using Tie = TableGraph::Tie;

/// The line that shows on both sides of a label, and the extra for the junction of a multi-from.
constexpr Size aroundLabel{50, 36};
constexpr int junctionRoom = 36;
constexpr int stubLength = 28;
constexpr int besideLabel = 7;

TableGraph::End endOf(const Link& link) {
    return {link.state, link.part, link.inTheWay};
}

void addEdge(TableGraph& table, const Link& source, const Link& target, Size label, int busSize) {
    const int bus = busSize > 1 ? source.label : -1;
    const std::array ends{endOf(source), endOf(target)};
    auto tie = std::ranges::find_if(table.ties, [&](const Tie& other) {
        return other.kind == Tie::Kind::Edges && bus < 0 && other.bus < 0 &&
               std::ranges::is_permutation(ends, other.ends, &TableGraph::End::isSameAs);
    });
    if (tie == table.ties.end()) {
        tie = table.ties.insert(tie, {Tie::Kind::Edges, ends, 0, 0, bus, busSize});
    }
    tie->flow += tie->ends[0].isSameAs(ends[0]) ? 1 : -1;
    const int extra = bus < 0 ? 0 : junctionRoom;
    tie->gap = {std::max(tie->gap.width, label.width + aroundLabel.width + extra),
                std::max(tie->gap.height, label.height + aroundLabel.height + extra)};
    tie->label = {std::max(tie->label.width, label.width), std::max(tie->label.height, label.height)};
    tie->labelHeights += label.height + besideLabel;
    // The labels of the two outer lines can stick out.
    if (++tie->lines > 2) {
        const Size two = tie->lines == 3 ? Size{64, metrics::smallestCard.height + 12} : tie->breadth;
        tie->breadth = {two.width + label.width + besideLabel, two.height + label.height + besideLabel};
    }
}

/// False if the label has no two states to lie between.
bool addEdges(TableGraph& table, std::span<const Link> links, Size label) {
    // A source that is also the target comes round to the label by itself, and needs no junction.
    const auto comesRound = [&](const Link& link) {
        return !link.isArrow() && link.state == links.back().state;
    };
    const int busSize = static_cast<int>(std::ssize(links) - std::ranges::count_if(links, comesRound)) - 1;
    bool isBetween = false;
    for (const Link& source : links) {
        for (const Link& target : links) {
            if (source.kind == Link::Kind::Source && target.isArrow() && source.state != target.state) {
                addEdge(table, source, target, label, busSize);
                isBetween = true;
            }
        }
    }
    return isBetween;
}

} // namespace

TableGraph tableGraphOf(const LevelGraph& graph) {
    TableGraph table{{}, {}, graph.hasRegions};
    auto next = graph.links.begin();
    for (int box = 0; box < std::ssize(graph.boxes); ++box) {
        const auto first = next;
        next = std::find_if(first, graph.links.end(), [box](const Link& link) { return link.label != box; });
        if (addEdges(table, {first, next}, graph.boxes[box])) {
            continue;
        }
        const bool isState = box < graph.stateCount;
        const TableGraph::End own{static_cast<int>(table.nodes.size())};
        table.nodes.push_back({box, graph.boxes[box], isState, isState && graph.isCard[box],
                               static_cast<int>(std::ranges::count(graph.exits, box))});
        for (const Link& link : std::span(first, next)) {
            const bool isNote = link.kind == Link::Kind::Note;
            table.ties.push_back({isNote ? Tie::Kind::Near : Tie::Kind::Stub,
                                  {endOf(link), own},
                                  1,
                                  0,
                                  next - first > 1 ? box : -1,
                                  static_cast<int>(next - first),
                                  {stubLength, stubLength}});
        }
    }
    // What nothing leads to stays in the order in which it was written.
    std::vector<bool> isTied(table.nodes.size());
    for (const Tie& tie : table.ties) {
        isTied[tie.ends[0].node] = isTied[tie.ends[0].node] || tie.kind == Tie::Kind::Edges;
        isTied[tie.ends[1].node] = true;
    }
    for (int node = 1; node < std::ssize(table.nodes); ++node) {
        if (!isTied[node] && table.nodes[node].isState) {
            table.ties.push_back({Tie::Kind::Near, {{{node - 1}, {node}}}, 1, 1});
        }
    }
    return table;
}

} // namespace statewick::inline drawings

#include "core/layout/table_cost.h"

#include <cmath>
#include <random>
#include <utility>

namespace statewick::inline drawings {
namespace {

constexpr int trialsPerNode = 1500;
/// A trial compares each tie with every node and every other tie.
constexpr std::int64_t mostComparisons = 60'000'000;
/// How much worse a trial may be at the start and still be kept.
constexpr int firstTolerance = 220;
constexpr int mostExtraLength = 200;

/// Leaves out each column and row in which no node starts, which changes nobody's neighbours.
void closeUp(Seating& seating, std::vector<int>& numbers) {
    for (const int axis : {0, 1}) {
        int lowest = 0;
        int highest = 0;
        for (const Seat& seat : seating) {
            lowest = std::min(lowest, seat.first[axis]);
            highest = std::max(highest, seat.last[axis]);
        }
        numbers.assign(highest - lowest + 1, 0);
        for (const Seat& seat : seating) {
            numbers[seat.first[axis] - lowest] = 1;
        }
        int count = -1;
        for (int& number : numbers) {
            number = count += number;
        }
        for (Seat& seat : seating) {
            seat.first[axis] = numbers[seat.first[axis] - lowest];
            seat.last[axis] = numbers[seat.last[axis] - lowest];
        }
    }
}

/// A card that grew both ways would be mostly blank.
ByAxis<bool> fillingOnly(int axis, bool fills) {
    return {fills && axis == 0, fills && axis == 1};
}

void shift(Seat& seat, int axis, int by) {
    seat.first[axis] += by;
    seat.last[axis] += by;
}

/// The moves of simulated annealing: small changes to a seating, from a generator that is the same
/// everywhere.
class Reseater {
public:
    Reseater(const TableGraph& graph, unsigned seed)
        : m_graph(graph), m_random(seed * 7919 + 1), m_partners(graph.nodes.size()) {
        for (const TableGraph::Tie& tie : graph.ties) {
            m_partners[tie.ends[0].node].push_back(tie.ends[1].node);
            m_partners[tie.ends[1].node].push_back(tie.ends[0].node);
        }
    }

    int below(std::size_t count) { return static_cast<int>(m_random() % count); }
    /// False if the change is of no use.
    bool change(Seating& seating);

private:
    int partnerOf(int node) {
        const std::vector<int>& partners = m_partners[node];
        return partners.empty() || below(8) == 0 ? below(m_partners.size())
                                                 : partners[below(partners.size())];
    }
    void seatBeside(Seating& seating, int node, int anchor, int depth);
    bool resize(Seating& seating, int node);
    void push(Seating& seating, int node, int axis, int by);
    void mirror(Seating& seating);

    const TableGraph& m_graph;
    std::minstd_rand m_random;
    std::vector<std::vector<int>> m_partners;
    std::vector<int> m_numbers;
};

/// Whoever sits there changes places with the node, or is pushed aside, or a new column or row is made.
void Reseater::seatBeside(Seating& seating, int node, int anchor, int depth) {
    const int axis = below(2);
    const int way = 2 * below(2) - 1;
    const Seat beside = seating[anchor];
    Seat seat;
    seat.first[axis] = way > 0 ? beside.last[axis] + 1 : beside.first[axis] - 1;
    seat.first[1 - axis] = beside.first[1 - axis] + below(beside.last[1 - axis] - beside.first[1 - axis] + 1);
    seat.first[1 - axis] += below(5) == 0 ? 2 * below(2) - 1 : 0;
    seat.last = seat.first;
    const Seat before = std::exchange(seating[node], seat);
    const auto sitter = std::ranges::find_if(
        seating, [&](const Seat& other) { return &other != &seating[node] && other.overlaps(seat); });
    if (sitter != seating.end() && !before.overlaps(seat) && below(2) == 0) {
        *sitter = {before.first, before.last};
    } else if (sitter != seating.end() && below(2) == 0) {
        const int cut = seat.first[axis];
        for (Seat& other : seating) {
            other.first[axis] += (other.first[axis] - cut) * way >= 0 ? way : 0;
            other.last[axis] += (other.last[axis] - cut) * way >= 0 ? way : 0;
        }
        seating[node] = seat;
    }
    push(seating, node, axis, way);
    // What is tied to nothing else comes along.
    for (const int partner : m_partners[node]) {
        if (depth == 0 && partner != anchor && m_partners[partner].size() == 1 && below(4) > 0) {
            seatBeside(seating, partner, node, 1);
        }
    }
}

/// Moves whoever overlaps the node out of its way, and so on.
void Reseater::push(Seating& seating, int node, int axis, int by) {
    for (int other = 0; other < std::ssize(seating); ++other) {
        if (other != node && seating[other].overlaps(seating[node])) {
            shift(seating[other], axis,
                  by > 0 ? seating[node].last[axis] + 1 - seating[other].first[axis]
                         : seating[node].first[axis] - 1 - seating[other].last[axis]);
            push(seating, other, axis, by);
        }
    }
}

bool Reseater::resize(Seating& seating, int node) {
    const int axis = below(2);
    Seat& seat = seating[node];
    if (seat.fills[axis] && below(2) == 0) {
        seat.extra = below(2) * below(mostExtraLength);
        return true;
    }
    if (below(3) == 0) {
        seat.fills = fillingOnly(axis, !seat.fills[axis]);
        return m_graph.nodes[node].canGrow;
    }
    (below(2) == 0 ? seat.first : seat.last)[axis] += 2 * below(2) - 1;
    seat.fills = m_graph.nodes[node].canGrow && below(2) == 0 ? fillingOnly(axis, true) : seat.fills;
    if (seat.first[axis] > seat.last[axis]) {
        return false;
    }
    push(seating, node, 1 - axis, 2 * below(2) - 1);
    return true;
}

void Reseater::mirror(Seating& seating) {
    const int axis = below(3);
    for (Seat& seat : seating) {
        if (axis < 2) {
            seat.last[axis] = -std::exchange(seat.first[axis], -seat.last[axis]);
        } else {
            seat = {
                {seat.first[1], seat.first[0]}, {seat.last[1], seat.last[0]}, {seat.fills[1], seat.fills[0]}};
        }
    }
}

bool Reseater::change(Seating& seating) {
    const int node = below(seating.size());
    const int other = partnerOf(node);
    const int choice = below(40);
    if (choice < 20 && other != node) {
        seatBeside(seating, node, other, 0);
    } else if (choice < 25) {
        Seat& one = seating[node];
        Seat& two = seating[below(seating.size())];
        std::swap(one.first, two.first);
        std::swap(one.last, two.last);
    } else if (choice < 31) {
        const int axis = below(2);
        const int way = 2 * below(2) - 1;
        shift(seating[node], axis, way);
        push(seating, node, axis, way);
    } else if (choice == 31) {
        mirror(seating);
    } else if (!resize(seating, node)) {
        return false;
    }
    closeUp(seating, m_numbers);
    return true;
}

/// Rows that run to and fro, in the order that edges lead.
Seating firstSeating(const LevelGraph& level, const TableGraph& graph) {
    const int columns = 1 + static_cast<int>(std::sqrt(graph.nodes.size()));
    Seating seating(graph.nodes.size());
    int count = 0;
    for (const int box : inOrderOfEdges(level, Walk::DepthFirst)) {
        if (const auto node = std::ranges::find(graph.nodes, box, &TableGraph::Node::box);
            node != graph.nodes.end()) {
            const int row = count / columns;
            const int column = count++ % columns;
            const ByAxis<int> cell{row % 2 == 0 ? column : columns - 1 - column, row};
            seating[node - graph.nodes.begin()] = {cell, cell};
        }
    }
    return seating;
}

} // namespace

LevelLayout layOutInTable(const LevelGraph& level, const LevelGoal& goal, unsigned seed) {
    constexpr int stages = 20;
    const TableGraph graph = tableGraphOf(level);
    TableLayout table(graph);
    TableCost cost(graph, goal);
    Reseater reseater(graph, seed);
    const std::int64_t nodes = std::ssize(graph.nodes);
    const std::int64_t ties = std::ssize(graph.ties);
    const std::int64_t trials =
        std::min(trialsPerNode * (nodes - 1) * std::min<std::int64_t>(nodes + 2, 20) / 8,
                 mostComparisons / ((ties + 1) * (nodes + ties)));

    Seating seating = firstSeating(level, graph);
    std::int64_t current = cost.of(table.place(seating));
    std::pair best{current, seating};
    Seating trial;
    for (int left = stages - 1; left >= 0; --left) {
        const int tolerance = firstTolerance * left * (left + 6) / (stages * (stages + 6));
        for (std::int64_t count = 0; count < trials / stages; ++count) {
            trial = seating;
            const std::int64_t limit = current + reseater.below(1 + reseater.below(2 * tolerance + 1));
            const std::int64_t tried =
                reseater.change(trial) ? cost.of(table.place(trial), limit) : limit + 1;
            if (tried <= limit) {
                current = tried;
                seating.swap(trial);
            }
            if (current < best.first) {
                best = {current, seating};
            }
        }
    }
    cost.of(table.place(best.second));
    const std::vector<Rect>& boxes = table.place(best.second, cost.detouring());
    LevelLayout layout(level.boxes.size());
    for (std::size_t node = 0; node < boxes.size(); ++node) {
        layout[graph.nodes[node].box] = boxes[node];
    }
    return layout;
}

} // namespace statewick::inline drawings

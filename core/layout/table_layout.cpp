#include "core/layout/table_layout.h"

namespace statewick::inline drawings {
namespace {

using TieKind = TableGraph::Tie::Kind;

constexpr ByAxis<int> leastGap{44, 36};
constexpr int laneRoom = 12;

int lengthOn(Size size, int axis) {
    return axis == 0 ? size.width : size.height;
}

int& startOn(Rect& box, int axis) {
    return axis == 0 ? box.left : box.top;
}

int& endOn(Rect& box, int axis) {
    return axis == 0 ? box.right : box.bottom;
}

} // namespace

const std::vector<Rect>& TableLayout::place(const Seating& seating, const std::vector<int>& detouring) {
    for (const int axis : {0, 1}) {
        measureNodes(seating, axis);
        measureTracks(seating, axis);
        addLanes(seating, detouring, axis);
        widenGaps(seating, axis);
        placeNodes(seating, axis);
        lineUp(seating, axis);
    }
    return m_boxes;
}

/// A card grows to meet many lines side by side.
void TableLayout::measureNodes(const Seating& seating, int axis) {
    m_lengths.clear();
    for (const TableGraph::Node& node : m_graph.nodes) {
        m_lengths.push_back(lengthOn(node.size, axis));
    }
    for (const TableGraph::Tie& tie : m_graph.ties) {
        if (tie.lines <= 2 || !seating[tie.ends[0].node].sharesTracks(seating[tie.ends[1].node], axis)) {
            continue;
        }
        for (const TableGraph::End& end : tie.ends) {
            if (m_graph.nodes[end.node].canGrow) {
                m_lengths[end.node] = std::max(m_lengths[end.node], lengthOn(tie.breadth, axis));
            }
        }
    }
}

void TableLayout::measureTracks(const Seating& seating, int axis) {
    m_tracks.clear();
    for (std::size_t node = 0; node < seating.size(); ++node) {
        const Seat& seat = seating[node];
        m_tracks.resize(std::max<std::size_t>(m_tracks.size(), seat.last[axis] + 1));
        if (seat.first[axis] == seat.last[axis]) {
            m_tracks[seat.first[axis]] = std::max(m_tracks[seat.first[axis]], m_lengths[node]);
        }
    }
    m_gaps.assign(m_tracks.size(), leastGap[axis]);
}

void TableLayout::addLanes(const Seating& seating, const std::vector<int>& detouring, int axis) {
    for (const int number : detouring) {
        const TableGraph::Tie& tie = m_graph.ties[number];
        const auto [low, high] =
            std::minmax(seating[tie.ends[0].node].first[axis], seating[tie.ends[1].node].first[axis]);
        // The router may take any gap that is on its way, and several lines use one lane at different places.
        const int first = std::max(low == high ? low : low + 1, 1);
        const int last = std::min<int>(low == high ? high + 1 : high, std::ssize(m_gaps) - 1);
        const int room = axis == 0 ? tie.lines * laneRoom : tie.labelHeights * 2 / 3;
        for (int gap = first; gap <= last; ++gap) {
            m_gaps[gap] += room / (last - first + 1);
        }
    }
}

void TableLayout::widenGaps(const Seating& seating, int axis) {
    const auto slackOf = [&](int node) {
        const Seat& seat = seating[node];
        const bool isCentred = !seat.fills[axis] && seat.first[axis] == seat.last[axis];
        return isCentred ? (m_tracks[seat.first[axis]] - m_lengths[node]) / 2 : 0;
    };
    for (const TableGraph::Tie& tie : m_graph.ties) {
        int before = tie.ends[0].node;
        int after = tie.ends[1].node;
        if (seating[before].first[axis] > seating[after].first[axis]) {
            std::swap(before, after);
        }
        const Seat& one = seating[before];
        const Seat& other = seating[after];
        // The label of a line with a bend can lie on its level part, unless that is too short.
        const bool isStraight = one.sharesTracks(other, 1 - axis);
        if (tie.kind != TieKind::Edges || one.sharesTracks(other, axis) || (!isStraight && axis == 1)) {
            continue;
        }
        int lacking = lengthOn(tie.gap, axis) - slackOf(before) - slackOf(after);
        lacking -= isStraight ? 0 : std::min(m_lengths[before], m_lengths[after]) / 2 + leastGap[axis] / 2;
        for (int track = one.last[axis] + 1; track < other.first[axis]; ++track) {
            lacking -= m_tracks[track] + m_gaps[track];
        }
        m_gaps[other.first[axis]] = std::max(m_gaps[other.first[axis]], lacking);
    }
    for (std::size_t node = 0; node < seating.size(); ++node) {
        const int first = seating[node].first[axis];
        const int last = seating[node].last[axis];
        int lacking = m_lengths[node] - m_tracks[first];
        for (int track = first + 1; track <= last; ++track) {
            lacking -= m_tracks[track] + m_gaps[track];
        }
        for (int track = first; track <= last && lacking > 0; ++track) {
            const int share = lacking / (last + 1 - track);
            m_tracks[track] += share;
            lacking -= share;
        }
    }
    for (const Seat& seat : seating) {
        m_tracks[seat.last[axis]] += seat.fills[axis] ? seat.extra : 0;
    }
}

void TableLayout::placeNodes(const Seating& seating, int axis) {
    m_starts.assign(1, 0);
    for (std::size_t track = 1; track < m_tracks.size(); ++track) {
        m_starts.push_back(m_starts.back() + m_tracks[track - 1] + m_gaps[track]);
    }
    for (std::size_t node = 0; node < seating.size(); ++node) {
        const Seat& seat = seating[node];
        const int room = m_starts[seat.last[axis]] + m_tracks[seat.last[axis]] - m_starts[seat.first[axis]];
        const bool fills = seat.fills[axis] || (m_graph.hasRegions && m_graph.nodes[node].isState);
        const int length = fills ? room : m_lengths[node];
        startOn(m_boxes[node], axis) = m_starts[seat.first[axis]] + room / 2 - length / 2;
        endOn(m_boxes[node], axis) = startOn(m_boxes[node], axis) + length;
    }
}

/// A label or note goes as near to its state as its cell allows, and a card in line with a state in a
/// container.
void TableLayout::lineUp(const Seating& seating, int axis) {
    for (const TableGraph::Tie& tie : m_graph.ties) {
        for (const int side : {0, 1}) {
            const int node = tie.ends[side].node;
            const TableGraph::End& other = tie.ends[1 - side];
            const Seat& seat = seating[node];
            const bool isInLine = seat.sharesTracks(seating[other.node], axis);
            if (m_graph.nodes[node].isState ? !other.part || tie.ends[side].part || !isInLine
                                            : tie.bus >= 0) {
                continue;
            }
            Rect& box = m_boxes[node];
            Rect partner = boxOfEnd(other, m_boxes);
            const int length = endOn(box, axis) - startOn(box, axis);
            const int wish = (startOn(partner, axis) + endOn(partner, axis)) / 2 - length / 2;
            startOn(box, axis) = std::clamp(wish, m_starts[seat.first[axis]],
                                            m_starts[seat.last[axis]] + m_tracks[seat.last[axis]] - length);
            endOn(box, axis) = startOn(box, axis) + length;
        }
    }
}

} // namespace statewick::inline drawings

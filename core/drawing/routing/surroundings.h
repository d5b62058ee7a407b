#pragma once

#include "core/drawing/edge_lines.h"
#include "core/drawing/rect_index.h"
#include "core/drawing/routing/route_grid.h"

namespace statewick::inline drawings {

std::vector<Rect> segmentsOf(const std::vector<Point>& points);

/// What the lines in one area of a drawing have to go round: its cards, labels and notes, and each other.
class Surroundings {
public:
    /// Collects what lies in `area`, including the lines that are routed already.
    Surroundings(const StateTree& tree, const Drawing& drawing, const Rect& area);

    /// Adds a leg that has just been routed.
    void addLine(const Leg& leg);
    /// Adds what lies in the request's window. False if that is too much to search.
    bool describe(RouteRequest& request, const Leg& leg) const;

private:
    /// An obstacle inside the state `level`. `state` is noState for a label, a note or an initial mark.
    struct Occupant {
        StateIndex state;
        StateIndex level;
        int margin;
    };

    void addOccupant(const Rect& box, const Occupant& occupant);
    void addTransition(int transition);
    bool isOpen(StateIndex container, const Leg& leg) const;

    const StateTree& m_tree;
    const Drawing& m_drawing;
    Rect m_area;
    RectIndex m_boxes;
    std::vector<Occupant> m_occupants;
    RectIndex m_segments;
    std::vector<Leg> m_segmentLegs;
};

} // namespace statewick::inline drawings

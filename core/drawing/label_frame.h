#pragma once

#include "core/chart/placements.h"
#include "core/drawing/connections.h"
#include "core/drawing/geometry.h"

#include <functional>

namespace statewick::inline drawings {

/// What a label's `along` and `across` are counted from: the line from its sources to its targets.
/// Ends outside the label's home do not count, because the home is arranged before what lies around it.
class LabelFrame {
public:
    /// `boxOf` and `homeOrigin` are in the same coordinates as the points passed and returned below.
    LabelFrame(const StateTree& tree, const Connection& connection, Point homeOrigin,
               const std::function<Rect(StateIndex)>& boxOf);

    Point pointAt(int along, int across) const;
    /// `placement`, changed to put the label's centre at `centre`.
    Placement placing(Point centre, Placement placement) const;

    bool hasEnds() const { return m_source || m_target; }
    /// Whether a label here would make its edge turn back, round its source or its target.
    bool isBehindAnEnd(Point centre) const;
    /// Where a label of this size looks best. `lane` counts the labels before it between the same states.
    Point naturalCentre(Size label, int lane) const;

private:
    std::optional<Rect> m_source;
    std::optional<Rect> m_target;
    Point m_middle;
    double m_cosine = 1;
    double m_sine = 0;
};

} // namespace statewick::inline drawings

#include "editor/gestures/grips.h"

#include "core/drawing/edits/resize_edits.h"
#include "editor/painting/painting.h"

#include <algorithm>

namespace statewick {
namespace {

// In screen pixels.
constexpr double gripReach = 7;
constexpr double borderReach = 3;
constexpr double clearOfHandle = 17;
/// Grips would cover anything smaller.
constexpr double smallestGripped = 20;
constexpr double leastGripZoom = 0.3;

/// At the tip of the line; or a little along it, where the tip is under the arrow that starts a new edge.
QPointF endGripCentre(const Workbench& bench, const LineShape& line) {
    const std::size_t last = line.points.size() - 1;
    const QLineF outward(toQt(line.points[line.isArrow ? last : 0]),
                         toQt(line.points[line.isArrow ? last - 1 : 1]));
    const double clearance = clearOfHandle * bench.camera.pixel();
    if (line.state.empty() || QLineF(outward.p1(), bench.scene.handleOf(line.state)).length() >= clearance) {
        return outward.p1();
    }
    return outward.pointAt(clearance / std::max(outward.length(), clearance));
}

std::vector<Grip> lineGrips(const Workbench& bench, const Element& element) {
    const int position = bench.index().positionOf(element.id);
    std::vector<Grip> grips;
    for (const LineShape& line : bench.drawing().transitions[position].lines) {
        const TransitionEnd end{element.id, line.state, line.isArrow};
        const bool mayLeadOffPage = line.state.empty() && bench.drawing().connections[position].leavesPage;
        if (line.points.size() > 1 && !mayLeadOffPage) {
            grips.push_back({Grip::Kind::End, element, endGripCentre(bench, line), end});
        }
        for (int bend = 0; bend < std::ssize(line.bends); ++bend) {
            grips.push_back({Grip::Kind::Bend, element, toQt(line.bends[bend]), end, bend});
        }
    }
    return grips;
}

std::vector<Grip> cornerGrips(const Workbench& bench, const Element& element) {
    const QRectF box = toQt(resizableBox(bench.index(), bench.drawing(), element.id).value_or(Rect()));
    if (std::min(box.width(), box.height()) < smallestGripped * bench.camera.pixel()) {
        return {};
    }
    const auto corner = [&](QPointF centre, Qt::Edges sides) {
        return Grip{.kind = Grip::Kind::Border, .element = element, .centre = centre, .sides = sides};
    };
    return {corner(box.topLeft(), Qt::TopEdge | Qt::LeftEdge),
            corner(box.topRight(), Qt::TopEdge | Qt::RightEdge),
            corner(box.bottomLeft(), Qt::BottomEdge | Qt::LeftEdge),
            corner(box.bottomRight(), Qt::BottomEdge | Qt::RightEdge)};
}

Qt::Edges sidesNear(const QRectF& box, QPointF point, double reach) {
    Qt::Edges sides;
    if (box.adjusted(-reach, -reach, reach, reach).contains(point)) {
        sides.setFlag(Qt::LeftEdge, point.x() <= box.left() + reach);
        sides.setFlag(Qt::RightEdge, point.x() >= box.right() - reach);
        sides.setFlag(Qt::TopEdge, point.y() <= box.top() + reach);
        sides.setFlag(Qt::BottomEdge, point.y() >= box.bottom() - reach);
    }
    return sides;
}

} // namespace

Qt::CursorShape Grip::cursor() const {
    if (kind != Kind::Border) {
        return Qt::SizeAllCursor;
    }
    const bool movesAcross = sides & (Qt::LeftEdge | Qt::RightEdge);
    const bool movesDown = sides & (Qt::TopEdge | Qt::BottomEdge);
    if (movesAcross && movesDown) {
        return sides.testFlag(Qt::LeftEdge) == sides.testFlag(Qt::TopEdge) ? Qt::SizeFDiagCursor
                                                                           : Qt::SizeBDiagCursor;
    }
    return movesAcross ? Qt::SizeHorCursor : Qt::SizeVerCursor;
}

std::vector<Grip> shownGrips(const Workbench& bench) {
    const std::vector<Element>& selection = bench.document.selection();
    if (selection.size() != 1 || !bench.canEdit() || bench.camera.zoom() < leastGripZoom) {
        return {};
    }
    const Element& element = selection.front();
    return element.kind == Element::Kind::Transition ? lineGrips(bench, element)
                                                     : cornerGrips(bench, element);
}

std::optional<Grip> gripAt(const Workbench& bench, QPointF point) {
    const std::vector<Grip> grips = shownGrips(bench);
    if (grips.empty()) {
        return std::nullopt;
    }
    const auto distanceTo = [point](const Grip& grip) { return QLineF(point, grip.centre).length(); };
    Grip nearest = *std::ranges::min_element(grips, {}, distanceTo);
    if (distanceTo(nearest) <= gripReach * bench.camera.pixel()) {
        return nearest;
    }
    if (nearest.kind != Grip::Kind::Border || bench.hitAt(point).part == Hit::Part::Handle) {
        return std::nullopt;
    }
    const QRectF box(grips.front().centre, grips.back().centre);
    nearest.sides = sidesNear(box, point, borderReach * bench.camera.pixel());
    return nearest.sides ? std::optional(nearest) : std::nullopt;
}

} // namespace statewick

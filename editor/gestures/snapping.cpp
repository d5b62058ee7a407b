#include "editor/gestures/snapping.h"

#include "editor/painting/painting.h"

#include <algorithm>
#include <array>

namespace statewick {
namespace {

/// In screen pixels.
constexpr int snapReach = 5;
constexpr int guideOverhang = 10;
/// Among hundreds, every place is in line with something.
constexpr int mostSnapNeighbours = 30;

/// The middle comes first and wins a tie, since it is what makes an edge straight.
std::array<Point, 3> snapPointsOf(const Rect& box) {
    return {box.centre(), box.corner(), Point{box.right, box.bottom}};
}

/// Which of snapPointsOf() count along an axis.
std::vector<std::size_t> snapPartsOf(Qt::Edges sides, int Point::*axis) {
    if (!sides) {
        return {0, 1, 2};
    }
    if (sides.testFlag(axis == &Point::x ? Qt::LeftEdge : Qt::TopEdge)) {
        return {1};
    }
    return sides.testFlag(axis == &Point::x ? Qt::RightEdge : Qt::BottomEdge) ? std::vector<std::size_t>{2}
                                                                              : std::vector<std::size_t>();
}

int shiftIntoLine(const Rect& box, Qt::Edges sides, const std::vector<Rect>& neighbours, int Point::*axis,
                  int reach) {
    const std::array<Point, 3> own = snapPointsOf(box);
    int nearest = reach + 1;
    for (const std::size_t part : snapPartsOf(sides, axis)) {
        for (const Rect& neighbour : neighbours) {
            const int apart = snapPointsOf(neighbour)[part].*axis - own[part].*axis;
            nearest = std::abs(apart) < std::abs(nearest) ? apart : nearest;
        }
    }
    return std::abs(nearest) <= reach ? nearest : 0;
}

void addGuides(Snap& snap, const Rect& box, Qt::Edges sides, const std::vector<Rect>& neighbours,
               int Point::*axis) {
    const std::array<Point, 3> own = snapPointsOf(box);
    for (const std::size_t part : snapPartsOf(sides, axis)) {
        const int at = own[part].*axis;
        std::optional<Rect> span;
        for (const Rect& neighbour : neighbours) {
            if (snapPointsOf(neighbour)[part].*axis == at) {
                span = span.value_or(box).united(neighbour);
            }
        }
        if (span) {
            const Rect ends = span->grown(guideOverhang);
            snap.guides.push_back(axis == &Point::x ? QLineF(at, ends.top, at, ends.bottom)
                                                    : QLineF(ends.left, at, ends.right, at));
        }
    }
}

} // namespace

Snap snapToNeighbours(const Workbench& bench, const Rect& box, const std::vector<Rect>& neighbours,
                      Qt::Edges sides) {
    const Rect inView = toRect(bench.view.mapToScene(bench.view.viewport()->rect()).boundingRect());
    std::vector<Rect> seen;
    std::ranges::copy_if(neighbours, std::back_inserter(seen),
                         [&](const Rect& neighbour) { return neighbour.overlaps(inView); });
    if (std::ssize(seen) > mostSnapNeighbours) {
        const auto distance = [&](const Rect& other) {
            return manhattanDistance(box.centre(), other.nearestTo(box.centre()));
        };
        std::ranges::partial_sort(seen, seen.begin() + mostSnapNeighbours, {}, distance);
        seen.resize(mostSnapNeighbours);
    }
    const int reach = qRound(snapReach * bench.camera.pixel());
    Snap snap{{shiftIntoLine(box, sides, seen, &Point::x, reach),
               shiftIntoLine(box, sides, seen, &Point::y, reach)}};
    for (const auto axis : {&Point::x, &Point::y}) {
        addGuides(snap, box.moved(snap.shift), sides, seen, axis);
    }
    return snap;
}

} // namespace statewick

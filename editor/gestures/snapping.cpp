#include "editor/gestures/snapping.h"

#include "editor/canvas/painting.h"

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

int shiftIntoLine(const Rect& box, const std::vector<Rect>& neighbours, int Point::*axis, int reach) {
    const std::array<Point, 3> own = snapPointsOf(box);
    int nearest = reach + 1;
    for (std::size_t part = 0; part < own.size(); ++part) {
        for (const Rect& neighbour : neighbours) {
            const int apart = snapPointsOf(neighbour)[part].*axis - own[part].*axis;
            nearest = std::abs(apart) < std::abs(nearest) ? apart : nearest;
        }
    }
    return std::abs(nearest) <= reach ? nearest : 0;
}

void addGuides(Snap& snap, const Rect& box, const std::vector<Rect>& neighbours, int Point::*axis) {
    const std::array<Point, 3> own = snapPointsOf(box);
    for (std::size_t part = 0; part < own.size(); ++part) {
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

Snap snapToNeighbours(const Workbench& bench, const Rect& box, const std::vector<Rect>& neighbours) {
    const Rect inView = toRect(bench.view.mapToScene(bench.view.viewport()->rect()).boundingRect());
    std::vector<Rect> seen;
    std::ranges::copy_if(neighbours, std::back_inserter(seen),
                         [&](const Rect& neighbour) { return neighbour.overlaps(inView); });
    if (std::ssize(seen) > mostSnapNeighbours) {
        const auto distance = [&](const Rect& other) {
            return walkingDistance(box.centre(), other.nearestTo(box.centre()));
        };
        std::ranges::stable_sort(seen, {}, distance);
        seen.resize(mostSnapNeighbours);
    }
    const int reach = qRound(snapReach * bench.camera.pixel());
    Snap snap{{shiftIntoLine(box, seen, &Point::x, reach), shiftIntoLine(box, seen, &Point::y, reach)}};
    for (const auto axis : {&Point::x, &Point::y}) {
        addGuides(snap, box.moved(snap.shift), seen, axis);
    }
    return snap;
}

} // namespace statewick

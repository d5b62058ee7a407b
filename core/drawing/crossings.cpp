#include "core/drawing/crossings.h"

namespace statewick::inline drawings {
namespace {

struct PieceOfLine {
    Rect span;
    int transition;
};

bool isBeforeByRow(Point one, Point other) {
    return one.y != other.y ? one.y < other.y : one.x < other.x;
}

} // namespace

std::vector<Point> crossingsIn(const Drawing& drawing, const Rect& area) {
    std::vector<PieceOfLine> level;
    std::vector<PieceOfLine> upright;
    for (const int transition : drawing.transitionsIn(area)) {
        for (const LineShape& line : drawing.transitions[transition].lines) {
            for (std::size_t end = 1; end < line.points.size(); ++end) {
                if (const Rect span = Rect::between(line.points[end - 1], line.points[end]);
                    span.overlaps(area)) {
                    (span.height() == 0 ? level : upright).push_back({span.clippedTo(area), transition});
                }
            }
        }
    }
    const auto columnOf = [](const PieceOfLine& piece) { return piece.span.left; };
    std::ranges::sort(upright, {}, columnOf);
    std::vector<Point> crossings;
    for (const PieceOfLine& piece : level) {
        for (auto other = std::ranges::upper_bound(upright, piece.span.left, {}, columnOf);
             other != upright.end() && other->span.left < piece.span.right; ++other) {
            if (other->transition != piece.transition && other->span.overlaps(piece.span)) {
                crossings.push_back({other->span.left, piece.span.top});
            }
        }
    }
    std::ranges::sort(crossings, isBeforeByRow);
    crossings.erase(std::unique(crossings.begin(), crossings.end()), crossings.end());
    return crossings;
}

std::vector<Point> hopsOn(Point from, Point to, const std::vector<Point>& crossings) {
    if (from.y != to.y || from == to) {
        return {};
    }
    std::vector<Point> hops(std::ranges::upper_bound(crossings, std::min(from, to), isBeforeByRow),
                            std::ranges::lower_bound(crossings, std::max(from, to), isBeforeByRow));
    if (to < from) {
        std::ranges::reverse(hops);
    }
    return hops;
}

} // namespace statewick::inline drawings

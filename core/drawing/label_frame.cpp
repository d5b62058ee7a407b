#include "core/drawing/label_frame.h"

#include "core/drawing/metrics.h"

#include <cmath>

namespace statewick::inline drawings {
namespace {

/// Between ends that are closer than this, a small move would swing the label far.
constexpr double shortestAxis = 30;

int nearestPixel(double value) {
    return static_cast<int>(std::lround(value));
}

/// The middle of the gap between two ranges, or of what they share.
int middleBetween(int firstStart, int firstEnd, int secondStart, int secondEnd) {
    const int start = std::max(firstStart, secondStart);
    return start + (std::min(firstEnd, secondEnd) - start) / 2;
}

} // namespace

LabelFrame::LabelFrame(const StateTree& tree, const Connection& connection, Point homeOrigin,
                       const std::function<Rect(StateIndex)>& boxOf)
    : m_middle(homeOrigin) {
    const auto areaOf = [&](const std::vector<StateIndex>& ends) {
        std::optional<Rect> area;
        for (const StateIndex end : ends) {
            if (tree.isInside(end, connection.home)) {
                const Rect box = boxOf(end);
                area = area.value_or(box).united(box);
            }
        }
        return area;
    };
    m_source = areaOf(connection.sources);
    m_target = areaOf(connection.targets);
    if (!m_source || !m_target) {
        m_middle = m_source.value_or(m_target.value_or(Rect::at(homeOrigin, {}))).centre();
        return;
    }
    m_middle = Rect::between(m_source->centre(), m_target->centre()).centre();
    const Point axis = m_target->centre() - m_source->centre();
    const double length = std::sqrt(1.0 * axis.x * axis.x + 1.0 * axis.y * axis.y);
    if (length >= shortestAxis) {
        m_cosine = axis.x / length;
        m_sine = axis.y / length;
    }
}

Point LabelFrame::pointAt(int along, int across) const {
    return m_middle + Point{nearestPixel(along * m_cosine - across * m_sine),
                            nearestPixel(along * m_sine + across * m_cosine)};
}

Placement LabelFrame::placing(Point centre, Placement placement) const {
    const Point offset = centre - m_middle;
    placement.along = nearestPixel(offset.x * m_cosine + offset.y * m_sine);
    placement.across = nearestPixel(offset.y * m_cosine - offset.x * m_sine);
    return placement;
}

bool LabelFrame::isBehindAnEnd(Point centre) const {
    if (!m_source || !m_target || m_source->overlaps(*m_target)) {
        return false;
    }
    const auto along = [this](Point point) { return point.x * m_cosine + point.y * m_sine; };
    return along(centre) < along(m_source->centre()) || along(centre) > along(m_target->centre());
}

Point LabelFrame::naturalCentre(Size label, int lane) const {
    const int room = metrics::labelToState + 10;
    if (!m_source || !m_target) {
        const Rect end = m_source.value_or(m_target.value_or(Rect::at(m_middle, {})));
        const int reach = room + label.width / 2;
        return {m_source ? end.right + reach : end.left - reach, end.centre().y};
    }
    const Rect& from = *m_source;
    const Rect& to = *m_target;
    if (from == to) {
        return {from.centre().x, from.top - room - label.height / 2};
    }
    if (from.overlaps(to)) {
        return {to.centre().x, from.united(to).bottom + room + label.height / 2};
    }
    const Point middle{middleBetween(from.left, from.right, to.left, to.right),
                       middleBetween(from.top, from.bottom, to.top, to.bottom)};
    // Lanes alternate sides: 0, 1, -1, 2 and so on.
    const int side = lane % 2 == 1 ? (lane + 1) / 2 : -lane / 2;
    const int gapAcross = std::max(from.left - to.right, to.left - from.right);
    const int gapDown = std::max(from.top - to.bottom, to.top - from.bottom);
    return middle + (gapAcross > gapDown ? Point{0, side * (label.height + room)}
                                         : Point{side * (label.width + room), 0});
}

} // namespace statewick::inline drawings

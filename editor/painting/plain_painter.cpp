#include "editor/painting/plain_painter.h"

#include "core/drawing/metrics.h"
#include "editor/painting/painting.h"
#include "editor/painting/shape_painters.h"
#include "editor/theme/theme.h"

#include <QtMath>

#include <algorithm>

namespace statewick {
namespace {

/// Closer up the fills are large, and Qt's own are quicker.
constexpr double mostZoomForSheet = 0.1;

} // namespace

PlainPainter::PlainPainter(QPainter& painter, const Rect& area, Detail detail)
    : m_painter(painter), m_toDevice(painter.worldTransform()), m_area(area), m_detail(detail),
      m_faintEdge(blended(theme().edge, theme().canvas, detail == Detail::Text ? 0.25 : 0.55)) {
    painter.resetTransform();
    if (m_toDevice.m11() < mostZoomForSheet && detail == Detail::Blocks) {
        m_sheet.emplace(m_toDevice.mapRect(toQt(area)).intersected(painter.window()).toAlignedRect(),
                        theme().canvas);
    }
}

void PlainPainter::finish() {
    if (m_sheet) {
        m_painter.drawImage(m_sheet->area().topLeft(), m_sheet->image());
    }
}

void PlainPainter::fill(const QRect& pixels, const QColor& colour) {
    if (m_sheet) {
        m_sheet->fill(pixels, colour.rgba());
    } else {
        m_painter.fillRect(pixels, colour);
    }
}

QPoint PlainPainter::pixelOf(Point point) const {
    return {qFloor(point.x * m_toDevice.m11() + m_toDevice.dx()),
            qFloor(point.y * m_toDevice.m22() + m_toDevice.dy())};
}

QRect PlainPainter::pixelsOf(const Rect& rect) const {
    const Rect shown = rect.clippedTo(m_area);
    return {pixelOf(shown.corner()), pixelOf({shown.right, shown.bottom})};
}

void PlainPainter::box(const Rect& rect, const QColor& inside, const QColor& outline) {
    const QRect outer = pixelsOf(rect);
    const QRect inner = outer.adjusted(1, 1, -1, -1);
    if (inner.isEmpty() || inside.alpha() == 255) {
        fill(outer, outline);
    } else {
        fill({outer.left(), outer.top(), outer.width(), 1}, outline);
        fill({outer.left(), outer.bottom(), outer.width(), 1}, outline);
        fill({outer.left(), outer.top(), 1, outer.height()}, outline);
        fill({outer.right(), outer.top(), 1, outer.height()}, outline);
    }
    if (!inner.isEmpty()) {
        fill(inner, inside);
    }
}

void PlainPainter::text(const TextBlock& block, Point corner) {
    if (m_detail == Detail::Blocks) {
        return;
    }
    for (const TextRun& run : block.runs) {
        if (m_detail == Detail::Text || run.style == TextStyle::Name) {
            m_painter.setWorldTransform(m_toDevice);
            paintRun(m_painter, run, corner);
            m_painter.resetTransform();
        }
    }
}

void PlainPainter::badge(QPointF centre, const Look& look) {
    if (!look.badge) {
        return;
    }
    const QColor colours[] = {theme().hint, theme().warning, theme().error};
    const Rect dot = Rect::around(toPoint(centre), {14, 14});
    fill(pixelsOf(dot), colours[static_cast<int>(*look.badge)]);
}

/// From afar there is room for one, and what the tests miss matters more than what they reach.
void PlainPainter::debugMark(Point corner, const Look& look) {
    if (look.hasBreakpoint || (look.reach && look.reach != DebugMarks::Reach::Covered)) {
        fill(pixelsOf(Rect::around(corner, {14, 14})), look.hasBreakpoint ? theme().error : theme().warning);
    }
}

void PlainPainter::state(const StateShape& shape, const Look& look) {
    box(shape.box, fillOf(shape, look), outlineOf(shape, look));
    if (shape.isInitial && m_detail != Detail::Blocks) {
        fill(pixelsOf(Rect::at(metrics::initialMarkOf(shape.box).corner(), {7, 7})), theme().text);
    }
    text(shape.text, shape.box.corner());
    badge(badgeCentreOf(shape), look);
    debugMark(shape.box.corner(), look);
}

void PlainPainter::note(const NoteShape& shape, const Look& look) {
    box(shape.box, fillOf(shape), look.isSelected ? theme().accent : fillOf(shape));
    text(shape.text, shape.box.corner());
}

void PlainPainter::arrowhead(Point from, Point tip, const QColor& colour) {
    const QPoint back(int{from.x > tip.x} - int{from.x < tip.x}, int{from.y > tip.y} - int{from.y < tip.y});
    const QPoint side(std::abs(back.y()), std::abs(back.x()));
    for (int spread = 1; spread <= (m_detail == Detail::Text ? 2 : 1); ++spread) {
        const QPoint middle = pixelOf(tip) + back * 2 * spread;
        fill(QRect::span(middle - side * spread, middle + side * spread + back), colour);
    }
}

void PlainPainter::lines(const TransitionShape& shape, const Look& look) {
    const QColor own = lineColourOf(shape, look);
    const QColor& colour = own == theme().edge ? m_faintEdge : own;
    for (const LineShape& line : shape.lines) {
        for (std::size_t end = 1; end < line.points.size(); ++end) {
            if (const Rect segment = Rect::between(line.points[end - 1], line.points[end]);
                segment.overlaps(m_area)) {
                fill(pixelsOf(segment), colour);
            }
        }
        if (line.isArrow && m_detail != Detail::Blocks && m_area.contains(line.points.back())) {
            arrowhead(line.points[line.points.size() - 2], line.points.back(), colour);
        }
    }
}

void PlainPainter::labels(const TransitionShape& shape, const Look& look) {
    const QColor colour = lineColourOf(shape, look);
    const bool standsOut = colour != theme().edge;
    const auto paintPart = [&](const auto& part) {
        if (!part.box.overlaps(m_area)) {
            return;
        }
        if (m_detail == Detail::Text) {
            box(part.box, theme().label, standsOut ? colour : theme().border);
            text(part.text, part.box.corner());
        } else {
            fill(pixelsOf(part.box), standsOut ? colour : theme().border);
        }
    };
    std::ranges::for_each(shape.labels, paintPart);
    std::ranges::for_each(shape.pills, paintPart);
    debugMark(shape.labels.front().box.corner(), look);
    badge(badgeCentreOf(shape), look);
}

} // namespace statewick

#include "core/drawing/metrics.h"
#include "editor/painting/painting.h"
#include "editor/painting/shape_painters.h"
#include "editor/theme/theme.h"

#include <algorithm>

namespace statewick {
namespace {

/// How much of a line's colour is left when it fades. Text keeps its contrast.
constexpr double dimmedShare = 0.46;
constexpr double junctionRadius = 3.4;
constexpr double junctionArrow = 8.5;

/// Marks which way a source's line runs, just before it comes to `meeting`.
void paintFlow(QPainter& painter, const LineShape& line, Point meeting, double gap, const QColor& colour) {
    for (std::size_t end = 1; end < line.points.size(); ++end) {
        const Point from = line.points[end - 1];
        if (Rect::between(from, line.points[end]).contains(meeting)) {
            const QLineF back(toQt(meeting), toQt(from));
            if (back.length() >= gap + junctionArrow + 2) {
                paintArrowhead(painter, back.p2(), back.pointAt(gap / back.length()), colour, junctionArrow);
            }
            return;
        }
    }
}

void paintPill(QPainter& painter, const PillShape& pill, const QColor& lineColour, const Look& look) {
    const bool isSolid = pill.kind == EndPill::Kind::Any && !look.isDimmed;
    const bool isElsewhere = pill.kind == EndPill::Kind::Unknown || pill.kind == EndPill::Kind::OffPage;
    const QColor colour = pill.kind == EndPill::Kind::Unknown ? theme().error : lineColour;
    painter.setPen(QPen(colour, 1.2, isElsewhere ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(isSolid ? blended(colour, theme().text, 0.25) : theme().card);
    painter.drawRoundedRect(toQt(pill.box), theme().labelRadius + 1, theme().labelRadius + 1);
    const QColor ink = isSolid ? theme().onAccent : blended(colour, theme().text, 0.4);
    paintText(painter, pill.text, pill.box.corner(), look.isDimmed ? inkOfLabel(look) : ink);
}

class TransitionPainter {
public:
    /// Rising in prominence.
    enum class Tone : std::uint8_t { Plain, Bright, Lit };

    TransitionPainter(const TransitionShape& shape, const Look& look) : m_shape(shape), m_look(look) {}

    /// Of the line or row of one source; with no source, of what they share.
    Tone toneOf(const Id& source) const;
    QColor colourOf(Tone tone) const;
    void paintLines(QPainter& painter, const Rect& area, const std::vector<Point>& crossings) const;
    void paintLabels(QPainter& painter) const;

private:
    void paintLine(QPainter& painter, const LineShape& line, Tone tone, const Rect& area,
                   const std::vector<Point>& crossings) const;
    void paintJunctions(QPainter& painter, const LineShape& line, const QColor& colour,
                        bool hasManySources) const;
    void paintLabel(QPainter& painter, const LabelShape& label) const;

    const TransitionShape& m_shape;
    const Look& m_look;
};

TransitionPainter::Tone TransitionPainter::toneOf(const Id& source) const {
    const std::vector<Id>& takenFrom = m_look.takenFrom;
    if (!takenFrom.empty()) {
        const auto leavesState = [](const LineShape& line) { return !line.isArrow && !line.state.empty(); };
        const bool hasManySources =
            m_shape.labels.size() > 1 || std::ranges::count_if(m_shape.lines, leavesState) > 1;
        if (source.empty() || !hasManySources || std::ranges::count(takenFrom, source) > 0) {
            return Tone::Lit;
        }
    }
    const bool couldFire = m_look.isEnabled && std::ranges::count(m_look.idleSources, source) == 0;
    return couldFire || m_look.isSelected || m_look.isHovered || m_look.isTarget ? Tone::Bright : Tone::Plain;
}

QColor TransitionPainter::colourOf(Tone tone) const {
    if (tone == Tone::Lit) {
        return theme().success;
    }
    if (tone == Tone::Plain && m_look.reach == DebugMarks::Reach::Missed) {
        return theme().warning;
    }
    if (tone == Tone::Bright) {
        return theme().accent;
    }
    if (m_look.heat) {
        return blended(theme().edge, theme().warning, 0.35 + 0.65 * m_look.heat->level);
    }
    const QColor own =
        ownColour(m_shape.colour, m_look.isInFocus ? blended(theme().edge, theme().text, 0.7) : theme().edge);
    return m_look.isDimmed ? blended(theme().canvas, own, dimmedShare) : own;
}

void TransitionPainter::paintLines(QPainter& painter, const Rect& area,
                                   const std::vector<Point>& crossings) const {
    const bool hasManySources = std::ranges::count(m_shape.lines, false, &LineShape::isArrow) > 1;
    // The more prominent of the lines that join go on top.
    for (const Tone tone : {Tone::Plain, Tone::Bright, Tone::Lit}) {
        for (const LineShape& line : m_shape.lines) {
            if (toneOf(line.isArrow ? Id() : line.state) == tone) {
                paintLine(painter, line, tone, area, crossings);
                paintJunctions(painter, line, colourOf(tone), hasManySources);
            }
        }
    }
}

void TransitionPainter::paintLabels(QPainter& painter) const {
    for (const PillShape& pill : m_shape.pills) {
        paintPill(painter, pill, colourOf(toneOf({})), m_look);
    }
    for (const LabelShape& label : m_shape.labels) {
        paintLabel(painter, label);
    }
    for (const LineShape& line : m_shape.lines) {
        if (line.priority > 0) {
            const QLineF first(toQt(line.points[0]), toQt(line.points[1]));
            paintPriority(painter, first.pointAt(8 / std::max(first.length(), 8.0)), line.priority);
        }
    }
    paintDebugMarks(painter, toQt(m_shape.labels.front().box.corner()) + QPointF(3, -1), m_look);
    if (m_look.badge) {
        paintBadge(painter, badgeCentreOf(m_shape), *m_look.badge);
    }
}

void TransitionPainter::paintLine(QPainter& painter, const LineShape& line, Tone tone, const Rect& area,
                                  const std::vector<Point>& crossings) const {
    const bool isLit = tone == Tone::Lit;
    const bool isBold = tone == Tone::Bright || m_look.isInFocus;
    const double width = theme().edgeWidth + (isLit ? 1 : 0) + (isBold && !isLit ? 0.5 : 0) +
                         (m_look.heat ? 2.5 * m_look.heat->level : 0);
    const QPainterPath path = roundedPath(line, line.isArrow ? 6 : 0, area, crossings);
    if (isLit && m_look.pulse > 0) {
        painter.strokePath(path, QPen(translucent(theme().success, 0.4 * m_look.pulse), 4 + 8 * m_look.pulse,
                                      Qt::SolidLine, Qt::RoundCap));
    }
    painter.strokePath(path, QPen(colourOf(tone), width, Qt::SolidLine, Qt::FlatCap));
    if (line.isArrow) {
        paintArrowhead(painter, toQt(line.points[line.points.size() - 2]), toQt(line.points.back()),
                       colourOf(tone), isLit ? 11 : 9);
    }
}

/// Every source's line ends in an arrowhead, at a junction or at the label, so none can be read the wrong
/// way.
void TransitionPainter::paintJunctions(QPainter& painter, const LineShape& line, const QColor& colour,
                                       bool hasManySources) const {
    for (const Point junction : line.junctions) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawEllipse(toQt(junction), junctionRadius, junctionRadius);
        if (!line.isArrow) {
            paintFlow(painter, line, junction, junctionRadius, colour);
        }
    }
    if (hasManySources && !line.isArrow && line.junctions.empty()) {
        paintFlow(painter, line, line.points.back(), 0, colour);
    }
}

void TransitionPainter::paintLabel(QPainter& painter, const LabelShape& label) const {
    const QRectF box = toQt(label.box);
    const double radius = m_shape.isRows ? theme().cardRadius - 3 : theme().labelRadius;
    const Tone tone = toneOf(label.card);
    const bool isLit = tone == Tone::Lit;
    const QColor ink = colourOf(tone);
    const bool standsOut = tone != Tone::Plain || ownColour(m_shape.colour).isValid();
    if (isLit && m_look.pulse > 0) {
        paintGlow(painter, box, radius, translucent(ink, m_look.pulse));
    }
    QPainterPath pill;
    pill.addRoundedRect(box, radius, radius);
    const QColor usual = m_look.isDimmed ? theme().canvas : theme().label;
    const QColor plain = m_shape.isRows ? translucent(theme().edge, m_look.isDimmed ? 0.04 : 0.13) : usual;
    painter.fillPath(pill, standsOut ? blended(theme().card, ink, 0.1) : plain);
    if (m_look.timerProgress > 0) {
        QPainterPath elapsed;
        elapsed.addRect(box.adjusted(0, 0, box.width() * (std::min(m_look.timerProgress, 1.0) - 1), 0));
        painter.fillPath(pill.intersected(elapsed), translucent(theme().accent, 0.28));
    }
    if (standsOut || !m_shape.isRows) {
        const double width = m_look.isSelected || m_look.isTarget || isLit ? 1.8 : 1;
        painter.strokePath(
            pill, QPen(standsOut ? ink : blended(theme().label, ink, m_look.isInFocus ? 0.6 : 0.25), width));
    }
    paintText(painter, label.text, label.box.corner(), inkOfLabel(m_look));
    if (label.priority > 0) {
        const int firstLineMiddle = metrics::labelPadding.height + metrics::smallLine / 2;
        paintPriority(painter, box.topLeft() + QPointF(firstLineMiddle, firstLineMiddle), label.priority);
    }
}

} // namespace

QColor lineColourOf(const TransitionShape& transition, const Look& look) {
    const TransitionPainter tones(transition, look);
    return tones.colourOf(tones.toneOf({}));
}

QColor inkOfLabel(const Look& look) {
    return look.isDimmed && !look.isHovered ? blended(theme().mutedText, theme().text, 0.15) : QColor();
}

void paintLinesOf(QPainter& painter, const TransitionShape& transition, const Look& look, const Rect& area,
                  const std::vector<Point>& crossings) {
    TransitionPainter(transition, look).paintLines(painter, area, crossings);
}

void paintLabelsOf(QPainter& painter, const TransitionShape& transition, const Look& look) {
    TransitionPainter(transition, look).paintLabels(painter);
}

} // namespace statewick

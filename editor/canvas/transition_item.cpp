#include "editor/canvas/transition_item.h"

#include "core/layout/metrics.h"
#include "editor/canvas/painting.h"
#include "editor/theme/theme.h"

#include <algorithm>

namespace statewick {
namespace {

constexpr double dimmedOpacity = 0.58;

void paintPill(QPainter& painter, const PillShape& pill, const QColor& lineColour) {
    const QColor colour = pill.kind == EndPill::Kind::Unknown ? theme().error : lineColour;
    painter.setPen(QPen(colour, 1.2, pill.kind == EndPill::Kind::Unknown ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(pill.kind == EndPill::Kind::Any ? blended(colour, theme().text, 0.25) : theme().card);
    painter.drawRoundedRect(toQt(pill.box), theme().labelRadius + 1, theme().labelRadius + 1);
    paintText(painter, pill.text, pill.box.corner(),
              pill.kind == EndPill::Kind::Any ? theme().onAccent : blended(colour, theme().text, 0.4));
}

} // namespace

void TransitionItem::setShape(const TransitionShape& shape) {
    reshape(shape, toQt(shape.bounds()));
    setZValue(edgeLayer);
}

bool TransitionItem::hasLabelAt(Point point) const {
    return drawn().labelArea().contains(point) ||
           std::ranges::any_of(drawn().labels,
                               [&](const LabelShape& row) { return row.box.contains(point); });
}

bool TransitionItem::hasLineAt(Point point, int tolerance) const {
    for (const LineShape& line : drawn().lines) {
        for (std::size_t end = 1; end < line.points.size(); ++end) {
            if (Rect::between(line.points[end - 1], line.points[end]).grown(tolerance).contains(point)) {
                return true;
            }
        }
    }
    return false;
}

TransitionItem::Tone TransitionItem::toneOf(const Id& source) const {
    const std::vector<Id>& takenFrom = look().takenFrom;
    if (!takenFrom.empty()) {
        const auto leavesState = [](const LineShape& line) { return !line.isArrow && !line.state.empty(); };
        const bool hasManySources =
            drawn().labels.size() > 1 || std::ranges::count_if(drawn().lines, leavesState) > 1;
        if (source.empty() || !hasManySources || std::ranges::count(takenFrom, source) > 0) {
            return Tone::Lit;
        }
    }
    const bool couldFire = look().isEnabled && std::ranges::count(look().idleSources, source) == 0;
    return couldFire || look().isSelected || look().isHovered || look().isTarget ? Tone::Bright : Tone::Plain;
}

QColor TransitionItem::colourOf(Tone tone) {
    if (tone == Tone::Lit) {
        return theme().success;
    }
    return tone == Tone::Bright ? theme().accent : theme().edge;
}

void TransitionItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
                           QWidget* /*widget*/) {
    const TransitionShape& shape = drawn();
    const bool isTiny = detailOf(*painter) == Detail::Blocks;
    painter->setRenderHint(QPainter::Antialiasing, !isTiny);
    painter->setOpacity(look().isDimmed ? dimmedOpacity : 1);
    if (isTiny) {
        paintOutline(*painter);
        return;
    }
    // The more prominent of the lines that join go on top.
    for (const Tone tone : {Tone::Plain, Tone::Bright, Tone::Lit}) {
        for (const LineShape& line : shape.lines) {
            if (toneOf(line.isArrow ? Id() : line.state) == tone) {
                paintLine(*painter, line, tone);
            }
        }
    }
    for (const PillShape& pill : shape.pills) {
        paintPill(*painter, pill, colourOf(toneOf({})));
    }
    for (const LabelShape& label : shape.labels) {
        paintLabel(*painter, label);
    }
    for (const LineShape& line : shape.lines) {
        if (line.priority > 0) {
            const QLineF first(toQt(line.points[0]), toQt(line.points[1]));
            paintPriority(*painter, first.pointAt(8 / std::max(first.length(), 8.0)), line.priority);
        }
    }
    if (const std::optional<Badge>& badge = look().badge) {
        const Rect& label = shape.labels.front().box;
        paintBadge(*painter, QPointF(label.right, label.top), badge->level);
    }
}

void TransitionItem::paintLine(QPainter& painter, const LineShape& line, Tone tone) const {
    const bool isLit = tone == Tone::Lit;
    const auto isSource = [](const LineShape& other) { return !other.isArrow; };
    const bool joinsOthers = !line.isArrow && std::ranges::count_if(drawn().lines, isSource) > 1;
    double width = theme().edgeWidth * (joinsOthers ? 0.72 : 1);
    width += tone == Tone::Bright ? 0.5 : 0;
    width = isLit ? theme().edgeWidth + 1 : width;
    const QPainterPath path = roundedPath(line.points, line.isArrow ? 6 : 0);
    if (isLit && look().pulse > 0) {
        painter.strokePath(path, QPen(translucent(theme().success, 0.4 * look().pulse), 4 + 8 * look().pulse,
                                      Qt::SolidLine, Qt::RoundCap));
    }
    painter.strokePath(path, QPen(colourOf(tone), width, Qt::SolidLine, Qt::FlatCap));
    if (line.isArrow) {
        paintArrowhead(painter, toQt(line.points[line.points.size() - 2]), toQt(line.points.back()),
                       colourOf(tone), isLit ? 11 : 9);
    }
}

void TransitionItem::paintLabel(QPainter& painter, const LabelShape& label) const {
    const QRectF box = toQt(label.box);
    const double radius = drawn().isRows ? theme().cardRadius - 3 : theme().labelRadius;
    const Tone tone = toneOf(label.card);
    const bool isLit = tone == Tone::Lit;
    const QColor ink = colourOf(tone);
    const bool standsOut = tone != Tone::Plain;
    if (isLit && look().pulse > 0) {
        paintGlow(painter, box, radius, translucent(ink, look().pulse));
    }
    QPainterPath pill;
    pill.addRoundedRect(box, radius, radius);
    const QColor plain = drawn().isRows ? translucent(theme().edge, 0.13) : theme().label;
    painter.fillPath(pill, standsOut ? blended(theme().card, ink, 0.1) : plain);
    if (look().timerProgress > 0) {
        QPainterPath elapsed;
        elapsed.addRect(box.adjusted(0, 0, box.width() * (std::min(look().timerProgress, 1.0) - 1), 0));
        painter.fillPath(pill.intersected(elapsed), translucent(theme().accent, 0.28));
    }
    if (standsOut || !drawn().isRows) {
        const double width = look().isSelected || look().isTarget || isLit ? 1.8 : 1;
        painter.strokePath(pill, QPen(standsOut ? ink : blended(theme().label, ink, 0.25), width));
    }
    paintText(painter, label.text, label.box.corner());
    if (label.priority > 0 && detailOf(painter) == Detail::Full) {
        const int firstLineMiddle = metrics::labelPadding.height + metrics::smallLine / 2;
        paintPriority(painter, box.topLeft() + QPointF(firstLineMiddle, firstLineMiddle), label.priority);
    }
}

/// From far away: one-pixel lines, which are many times quicker to draw.
void TransitionItem::paintOutline(QPainter& painter) const {
    painter.setPen(QPen(colourOf(toneOf({})), 0));
    for (const LineShape& line : drawn().lines) {
        for (std::size_t end = 1; end < line.points.size(); ++end) {
            painter.drawLine(toQt(line.points[end - 1]), toQt(line.points[end]));
        }
    }
    painter.fillRect(toQt(drawn().labelArea()), theme().border);
}

} // namespace statewick

#include "editor/painting/painting.h"

#include "core/drawing/crossings.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

#include <array>

namespace statewick {
namespace {

QColor inkOf(TextStyle style) {
    switch (style) {
    case TextStyle::Keyword:
        return theme().mutedText;
    case TextStyle::Guard:
        return theme().guardText;
    case TextStyle::Action:
        return theme().actionText;
    case TextStyle::Flag:
        return theme().accent;
    case TextStyle::Name:
    case TextStyle::Trigger:
        break;
    }
    return theme().text;
}

void paintFitted(QPainter& painter, const TextRun& run, const QRectF& box) {
    // Half the height of Inter's capitals, as a share of its size.
    constexpr double middleToBaseline = 0.364;
    const QString text = toQString(run.text);
    const QPointF baseline(box.left(),
                           qRound(box.center().y() + middleToBaseline * fontFor(run.style).pixels));
    const bool isAscii = text.size() == std::ssize(run.text);
    if (!isAscii) {
        // Scripts such as Arabic cannot be read without shaping.
        QFont shaping = painter.font();
        shaping.setStyleStrategy(QFont::NoSubpixelAntialias);
        painter.setFont(shaping);
    }
    const double width = isAscii ? box.width() : QFontMetricsF(painter.font()).horizontalAdvance(text);
    if (width <= box.width() + 1) {
        painter.drawText(baseline, text);
        return;
    }
    // A script whose widths the core could only guess is squeezed into the room that it was given.
    painter.save();
    painter.translate(baseline);
    painter.scale(box.width() / width, 1);
    painter.drawText(QPointF(), text);
    painter.restore();
}

QPointF stepToward(QPointF from, QPointF to, double distance) {
    const double length = QLineF(from, to).length();
    return length > 0 ? from + (to - from) * (distance / length) : from;
}

/// Takes a level path over each crossing on its way to `stop`. Those that are close together share one
/// bridge.
void addHops(QPainterPath& path, const std::vector<Point>& hops, double stop) {
    constexpr double radius = 4.5;
    for (std::size_t first = 0, last = 0; first < hops.size(); first = ++last) {
        while (last + 1 < hops.size() && manhattanDistance(hops[last], hops[last + 1]) < 3 * radius) {
            ++last;
        }
        const double here = path.currentPosition().x();
        const double y = hops[first].y;
        const double way = stop > here ? radius : -radius;
        const auto within = [&](double x) {
            return std::clamp(x, std::min(here, stop), std::max(here, stop));
        };
        const double start = within(hops[first].x - way);
        const double finish = within(hops[last].x + way);
        path.lineTo(start, y);
        path.quadTo(start, y - radius - 1, within(hops[first].x), y - radius - 1);
        path.lineTo(within(hops[last].x), y - radius - 1);
        path.quadTo(finish, y - radius - 1, finish, y);
    }
}

QFont fontOf(TextStyle style) {
    QFont font = interfaceFont();
    font.setPixelSize(fontFor(style).pixels);
    font.setWeight(fontFor(style).isBold ? QFont::DemiBold : QFont::Normal);
    font.setKerning(false);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::StyleStrategy(QFont::PreferNoShaping | QFont::NoSubpixelAntialias));
    return font;
}

} // namespace

QColor ownColour(const std::string& name, const QColor& usual) {
    const QColor own = name.empty() ? QColor() : colourNamed(name);
    return own.isValid() ? own : usual;
}

const QFont& canvasFont(TextStyle style) {
    // Finding a font's glyphs takes longer than painting them, and a font remembers them.
    thread_local const std::array fonts{fontOf(TextStyle::Name), fontOf(TextStyle::Trigger),
                                        fontOf(TextStyle::Action)};
    if (style == TextStyle::Name) {
        return fonts[0];
    }
    return fonts[fontFor(style).isBold ? 1 : 2];
}

void paintRun(QPainter& painter, const TextRun& run, Point corner, const QColor& ink) {
    painter.setFont(canvasFont(run.style));
    painter.setPen(ink.isValid() ? ink : inkOf(run.style));
    paintFitted(painter, run, toQt(run.box.moved(corner)));
}

void paintText(QPainter& painter, const TextBlock& text, Point corner, const QColor& ink) {
    for (const TextRun& run : text.runs) {
        paintRun(painter, run, corner, ink);
    }
}

void paintPriority(QPainter& painter, QPointF centre, int priority) {
    constexpr double radius = 6.5;
    painter.setPen(QPen(theme().mutedText, 1));
    painter.setBrush(theme().card);
    painter.drawEllipse(centre, radius, radius);
    QFont font = canvasFont(TextStyle::Trigger);
    font.setPixelSize(priority < 10 ? 9 : 7);
    painter.setFont(font);
    painter.setPen(theme().text);
    const QString number = QString::number(priority);
    painter.drawText(centre +
                         QPointF(-QFontMetricsF(font).horizontalAdvance(number) / 2, 0.36 * font.pixelSize()),
                     number);
}

void paintBadge(QPainter& painter, QPointF centre, Badge::Level level) {
    painter.save();
    painter.setOpacity(1);
    painter.translate(centre);
    painter.setPen(QPen(theme().canvas, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    const QPen mark(theme().onAccent, 1.7, Qt::SolidLine, Qt::RoundCap);
    if (level == Badge::Level::Error) {
        painter.setBrush(theme().error);
        painter.drawEllipse(QPointF(), 8.5, 8.5);
        painter.setPen(mark);
        painter.drawLines({QLineF(-2.7, -2.7, 2.7, 2.7), QLineF(2.7, -2.7, -2.7, 2.7)});
    } else if (level == Badge::Level::Warning) {
        painter.setBrush(theme().warning);
        painter.drawPolygon(QPolygonF({{0, -10}, {10, 7.5}, {-10, 7.5}}));
        painter.setPen(mark);
        painter.drawLines({QLineF(0, -3.3, 0, 1), QLineF(0, 4, 0, 4.1)});
    } else {
        painter.setBrush(theme().hint);
        painter.drawRoundedRect(QRectF(-7, -7, 14, 14), 4, 4);
        painter.setPen(mark);
        painter.drawLines({QLineF(0, -3.1, 0, -3), QLineF(0, 0, 0, 3.2)});
    }
    painter.restore();
}

void paintArrowhead(QPainter& painter, QPointF from, QPointF tip, const QColor& colour, double length) {
    const QPointF back = stepToward(tip, from, length) - tip;
    const QPointF side = QPointF(-back.y(), back.x()) * 0.45;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({tip, tip + back + side, tip + back * 0.85, tip + back - side}));
}

void paintGlow(QPainter& painter, const QRectF& box, double radius, const QColor& colour) {
    painter.setBrush(Qt::NoBrush);
    for (const double width : {12.0, 8.0, 4.0}) {
        painter.setPen(QPen(translucent(colour, 0.12), width));
        painter.drawRoundedRect(box, radius, radius);
    }
}

QPainterPath roundedPath(const LineShape& line, double shortBy, const Rect& area,
                         const std::vector<Point>& crossings) {
    const std::vector<Point>& points = line.points;
    QPainterPath path;
    const auto radiusAt = [&](std::size_t bend) {
        const int shorterSide = std::min(manhattanDistance(points[bend - 1], points[bend]),
                                         manhattanDistance(points[bend], points[bend + 1]));
        const bool isJunction = std::ranges::count(line.junctions, points[bend]) > 0;
        return isJunction ? 0 : std::min<double>(theme().bendRadius, shorterSide / 2.0);
    };
    bool isJoined = false;
    for (std::size_t end = 1; end < points.size(); ++end) {
        if (!Rect::between(points[end - 1], points[end]).overlaps(area)) {
            isJoined = false;
            continue;
        }
        const QPointF from = toQt(points[end - 1]);
        const QPointF corner = toQt(points[end]);
        if (!std::exchange(isJoined, true)) {
            path.moveTo(from);
        }
        const bool isLast = end + 1 == points.size();
        const QPointF stop = stepToward(corner, from, isLast ? shortBy : radiusAt(end));
        addHops(path, hopsOn(points[end - 1], points[end], crossings), stop.x());
        path.lineTo(stop);
        if (!isLast) {
            path.quadTo(corner, stepToward(corner, toQt(points[end + 1]), radiusAt(end)));
        }
    }
    return path;
}

} // namespace statewick

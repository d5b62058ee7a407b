#include "editor/debugger/timeline_painter.h"

#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

#include <QPainter>

namespace statewick {
namespace {

constexpr int timelineNamesWidth = 150;
constexpr int timelineTimesHeight = 22;
constexpr int timelineMargin = 10;

QFont smallerThan(QFont font) {
    font.setPixelSize(theme().fontPixels - 2);
    return font;
}

} // namespace

QRect TimelinePainter::plotAreaOf(const QRect& whole) {
    return whole.adjusted(timelineNamesWidth, timelineTimesHeight, -2 * timelineMargin, 0);
}

int TimelinePainter::heightOfLanes(const Timeline& timeline) {
    return static_cast<int>(timeline.states.size()) * stateLaneHeight +
           static_cast<int>(timeline.variables.size()) * variableLaneHeight;
}

TimelinePainter::TimelinePainter(QPainter& painter, const QRect& whole, const Timeline& timeline,
                                 const DebugSession& session)
    : m_painter(painter), m_whole(whole), m_plot(plotAreaOf(whole)), m_timeline(timeline), m_session(session),
      m_definition(session.simulation().definition()) {}

const LogRow& TimelinePainter::rowShownAt(std::size_t position) const {
    return m_session.journal().entries()[m_timeline.firstRow + position].row;
}

void TimelinePainter::paint(int scrolledBy) {
    m_painter.fillRect(m_whole, theme().panel);
    if (m_timeline.places.empty()) {
        return;
    }
    paintTimes();
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setClipRect(m_whole.adjusted(0, timelineTimesHeight, 0, 0));
    QRect area(m_plot.left(), m_plot.top() - scrolledBy, m_plot.width(), stateLaneHeight);
    for (const Timeline::StateLane& lane : m_timeline.states) {
        if (area.intersects(m_plot)) {
            paintStateLane(lane, area);
        }
        area.translate(0, area.height());
    }
    area.setHeight(variableLaneHeight);
    for (const Timeline::VariableLane& lane : m_timeline.variables) {
        if (area.intersects(m_plot)) {
            paintVariableLane(lane, area);
        }
        area.translate(0, area.height());
    }
    m_painter.setClipping(false);
    paintCursor();
}

/// A notch for each row, and its time wherever there is room.
void TimelinePainter::paintTimes() {
    m_painter.save();
    m_painter.setFont(smallerThan(m_painter.font()));
    m_painter.setPen(theme().mutedText);
    int freeFrom = 0;
    std::optional<std::int64_t> lastTime;
    for (std::size_t position = 0; position < m_timeline.places.size(); ++position) {
        const LogRow& row = rowShownAt(position);
        const int x = qRound(xOf(m_timeline.places[position]));
        const int notch = row.hasFault ? 8 : 4;
        m_painter.fillRect(x, m_plot.top() - notch, row.hasFault ? 2 : 1, notch,
                           row.hasFault ? theme().error : theme().cardBorder);
        if (x < freeFrom || lastTime == row.time) {
            continue;
        }
        const QString text = toQString(formatTime(row.time));
        const int width = m_painter.fontMetrics().horizontalAdvance(text);
        if (x + width < m_whole.right()) {
            m_painter.drawText(x, m_plot.top() - 8, text);
            m_painter.fillRect(x, m_plot.top(), 1, m_plot.height(), theme().hover);
            freeFrom = x + width + 3 * timelineMargin;
            lastTime = row.time;
        }
    }
    m_painter.restore();
}

void TimelinePainter::paintName(const QRect& lane, int indent, const QString& name, const QColor& ink) {
    const QRect room(timelineMargin + indent, lane.top(), timelineNamesWidth - 2 * timelineMargin - indent,
                     lane.height());
    m_painter.setPen(ink);
    m_painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                       m_painter.fontMetrics().elidedText(name, Qt::ElideRight, room.width()));
}

void TimelinePainter::paintStateLane(const Timeline::StateLane& lane, const QRect& area) {
    constexpr int indentPerLevel = 10;
    constexpr int deepestIndent = 50;
    const StateTree& tree = m_definition.tree;
    int indent = 0;
    for (StateIndex outer = tree.parent(lane.state); outer != rootState; outer = tree.parent(outer)) {
        indent = std::min(indent + indentPerLevel, deepestIndent);
    }
    const bool isActive = m_session.simulation().machine().isActive(lane.state);
    paintName(area, indent, toQString(tree.name(lane.state)), isActive ? theme().text : theme().mutedText);
    const bool isLeaf = tree.isLeaf(lane.state);
    const QColor colour = blended(theme().panel, theme().success, isLeaf ? 0.75 : 0.3);
    const int inset = isLeaf ? 4 : 7;
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(colour);
    for (const Timeline::Bar& bar : lane.bars) {
        const QRectF box(xOf(bar.from), area.top() + inset, std::max(xOf(bar.to) - xOf(bar.from), 1.0),
                         area.height() - 2 * inset);
        // Thousands of rounded corners too small to see would take a whole frame.
        if (box.width() < 6) {
            m_painter.fillRect(box.toRect(), colour);
        } else {
            m_painter.drawRoundedRect(box, 2.5, 2.5);
        }
    }
}

void TimelinePainter::paintVariableLane(const Timeline::VariableLane& lane, const QRect& area) {
    const Value& now = m_session.simulation().machine().variables()[lane.variable];
    const QRect upper = area.adjusted(0, 3, 0, -area.height() / 2 + 2);
    paintName(upper, 0, toQString(m_definition.variables[lane.variable].name + " = " + toLiteral(now)),
              theme().text);
    m_painter.save();
    m_painter.setFont(smallerThan(m_painter.font()));
    if (lane.most > lane.least) {
        paintName(upper.translated(0, upper.height() - 2), 0,
                  QString("%1 … %2").arg(lane.least).arg(lane.most), theme().mutedText);
    }
    m_painter.restore();
    m_painter.fillRect(QRect(timelineMargin, area.top() + 1, area.right() - timelineMargin, 1),
                       theme().hover);

    const QRect room = area.adjusted(0, 7, 0, -5);
    const auto yOf = [&](double value) {
        // In halves, since the whole range of a float may be more than a float holds.
        const double share =
            lane.most > lane.least ? (value / 2 - lane.least / 2) / (lane.most / 2 - lane.least / 2) : 0.5;
        return qRound(room.bottom() - share * room.height());
    };
    for (std::size_t at = 0; at < lane.samples.size(); ++at) {
        const bool isLast = at + 1 == lane.samples.size();
        const QPoint from(qRound(xOf(lane.samples[at].place)), yOf(lane.samples[at].value));
        const QPoint corner(qRound(xOf(isLast ? 1 : lane.samples[at + 1].place)), from.y());
        const QPoint to(corner.x(), isLast ? from.y() : yOf(lane.samples[at + 1].value));
        m_painter.fillRect(QRect::span(from, corner).adjusted(0, 0, 0, 1), theme().accent);
        m_painter.fillRect(QRect::span(corner, to).adjusted(0, 0, 0, 1), theme().accent);
    }
}

void TimelinePainter::paintCursor() {
    const std::size_t begun = m_session.journal().countBegunBy(m_session.cursor());
    const bool isBefore = begun <= m_timeline.firstRow;
    if (begun > m_timeline.firstRow + m_timeline.places.size()) {
        return;
    }
    const double place = isBefore              ? 0
                         : m_session.isAtEnd() ? 1
                                               : m_timeline.places[begun - 1 - m_timeline.firstRow];
    const double x = std::floor(xOf(place)) + 0.5;
    m_painter.fillRect(QRectF(QPointF(x + 1, m_plot.top()), m_whole.bottomRight() + QPoint(1, 1)),
                       translucent(theme().panel, 0.6));
    if (!isBefore) {
        m_painter.setPen(QPen(theme().accent, 1.5));
        m_painter.setBrush(theme().accent);
        m_painter.drawLine(QLineF(x, m_plot.top(), x, m_whole.bottom() + 1));
        m_painter.drawPolygon(
            QPolygonF({{x - 4, m_plot.top() - 6.0}, {x + 4, m_plot.top() - 6.0}, {x, m_plot.top() - 1.0}}));
    }
}

} // namespace statewick

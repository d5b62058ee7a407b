#include "editor/world/conversation_view.h"

#include "core/world/world_functions.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace statewick {
namespace {

constexpr int lifelineHeadHeight = 30;
constexpr int messageHeight = 26;
constexpr int timeGutterWidth = 72;
constexpr int narrowestLane = 84;
constexpr int widestLane = 240;

QString talkerName(const Value& agent, bool isShared) {
    const std::string_view name = agent.text();
    const std::size_t stem = name.find_last_not_of("0123456789") + 1;
    if (agent.isNobody()) {
        return ConversationView::tr("nobody");
    }
    return isShared && stem < name.size() ? toQString(name.substr(0, stem)) + "…" : toQString(name);
}

const Value& senderOf(const Journal::Entry& entry) {
    return entry.sender ? *entry.sender : entry.agent;
}

int laneWidthIn(const QRect& diagram, qsizetype count) {
    return std::min(diagram.width() / static_cast<int>(std::max<qsizetype>(count, 1)), widestLane);
}

void paintMessageArrow(QPainter& painter, QPointF from, QPointF to, const QPen& pen) {
    constexpr double loopWidth = 14;
    const bool isLoop = from == to;
    const double back = to.x() > from.x() ? -7 : 7;
    painter.setPen(pen);
    painter.setBrush(Qt::NoBrush);
    if (isLoop) {
        painter.drawPolyline(QPolygonF(
            {from - QPointF(0, 10), from + QPointF(loopWidth, -10), to + QPointF(loopWidth, 0), to}));
    } else {
        painter.drawLine(from, to + QPointF(back, 0));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(pen.color());
    painter.drawPolygon(QPolygonF({to, to + QPointF(back, -3.5), to + QPointF(back, 3.5)}));
}

} // namespace

ConversationView::ConversationView(RunControl& simulator)
    : m_simulator(simulator), m_messages(new LogModel(simulator, this)) {
    setAccessibleName(tr("Conversations"));
    setFrameShape(QFrame::NoFrame);
    // A fold would lose who answers whom.
    m_messages->unfold();
    m_messages->setFilter(LogModel::Filter::Messages, {});
    const QScrollBar* bar = verticalScrollBar();
    connect(bar, &QScrollBar::actionTriggered, this,
            [this, bar] { m_followsEnd = bar->sliderPosition() >= bar->maximum(); });
    connect(m_messages, &LogModel::modelReset, this, [this] { m_followsEnd = true; });
    connect(m_messages, &LogModel::synced, this, &ConversationView::follow);
}

QRect ConversationView::diagramRect() const {
    constexpr double shareOfTheOutcomes = 0.3;
    const int outcomeWidth = static_cast<int>(viewport()->width() * shareOfTheOutcomes);
    return viewport()->rect().adjusted(timeGutterWidth, 0, -outcomeWidth, 0);
}

int ConversationView::linesInSight() const {
    return std::max((viewport()->height() - lifelineHeadHeight) / messageHeight, 1);
}

QRect ConversationView::rectOfLine(int line) const {
    return {0, lifelineHeadHeight + (line - verticalScrollBar()->value()) * messageHeight,
            viewport()->width(), messageHeight};
}

int ConversationView::lineAt(int y) const {
    return y < lifelineHeadHeight ? -1
                                  : verticalScrollBar()->value() + (y - lifelineHeadHeight) / messageHeight;
}

std::optional<ConversationView::Lanes> ConversationView::lanesOf(int firstLine, int endLine, bool areShared,
                                                                 qsizetype most) const {
    Lanes found{{}, areShared};
    for (int line = std::max(firstLine, 0); line < endLine && found.names.size() <= most; ++line) {
        if (const Journal::Entry* entry = m_messages->entryAt(line)) {
            for (const QString& name :
                 {talkerName(senderOf(*entry), areShared), talkerName(entry->agent, areShared)}) {
                if (!found.names.contains(name)) {
                    found.names.append(name);
                }
            }
        }
    }
    // So that a lifeline keeps its place as the diagram scrolls.
    found.names.sort();
    return found.names.size() <= most ? std::optional(found) : std::nullopt;
}

ConversationView::Lanes ConversationView::lanes() const {
    constexpr int linesLookedAround = 200;
    const int first = verticalScrollBar()->value();
    const int end = first + linesInSight() + 1;
    const qsizetype most = std::max(diagramRect().width() / narrowestLane, 2);
    for (const bool areShared : {false, true}) {
        if (std::optional<Lanes> fitting =
                lanesOf(first - linesLookedAround, end + linesLookedAround, areShared, most)) {
            return *fitting;
        }
    }
    return lanesOf(first, end, true, std::numeric_limits<qsizetype>::max()).value_or(Lanes());
}

QStringList ConversationView::lifelines() const {
    return lanes().names;
}

void ConversationView::follow() {
    QScrollBar& bar = *verticalScrollBar();
    bar.setRange(0, std::max(m_messages->rowCount() - linesInSight(), 0));
    bar.setPageStep(linesInSight());
    viewport()->update();
    if (!m_simulator.isOn()) {
        return;
    }
    const Session& session = m_simulator.session();
    const bool hasMoved = std::exchange(m_shownCursor, session.cursor()) != session.cursor();
    if (session.isAtEnd() &&
        (m_followsEnd || (hasMoved && m_simulator.drive() == RunControl::Drive::Still))) {
        bar.setValue(bar.maximum());
    } else if (const int line = m_messages->currentLine(); hasMoved && !session.isAtEnd()) {
        bar.setValue(std::clamp(bar.value(), line - linesInSight() + 1, line));
    }
}

void ConversationView::goTo(int line) {
    if (const Journal::Entry* entry = m_messages->entryAt(line)) {
        const std::string agent(entry->agent.text());
        m_simulator.seek(entry->end);
        emit agentChosen(agent);
    }
}

void ConversationView::paintLifelines(QPainter& painter, const Lanes& shown) const {
    const QRect diagram = diagramRect();
    const int width = laneWidthIn(diagram, shown.names.size());
    for (int lane = 0; lane < shown.names.size(); ++lane) {
        const int x = diagram.left() + lane * width + width / 2;
        painter.fillRect(x, lifelineHeadHeight - 4, 1, diagram.height(), theme().border);
        const QString name = fontMetrics().elidedText(shown.names[lane], Qt::ElideMiddle, width - 20);
        const int boxWidth = fontMetrics().horizontalAdvance(name) + 16;
        const QRectF box(x + 0.5 - boxWidth / 2.0, 4.5, boxWidth, lifelineHeadHeight - 9);
        painter.setPen(theme().cardBorder);
        painter.setBrush(theme().card);
        painter.drawRoundedRect(box, theme().controlRadius, theme().controlRadius);
        painter.setPen(theme().text);
        painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, name);
    }
}

void ConversationView::paintMessage(QPainter& painter, const Lanes& shown, int line) const {
    const Journal::Entry& entry = *m_messages->entryAt(line);
    const QRect row = rectOfLine(line);
    const QRect diagram = diagramRect();
    const int width = laneWidthIn(diagram, shown.names.size());
    const auto endAt = [&](const Value& agent) {
        const auto lane = static_cast<double>(shown.names.indexOf(talkerName(agent, shown.areShared)));
        return QPointF(diagram.left() + (lane + 0.5) * width, row.bottom() - 3.5);
    };
    const QPointF from = endAt(senderOf(entry));
    const QPointF to = endAt(entry.agent);
    const bool hasComeBack = entry.row.event == undeliveredEventName;
    const QColor trouble = entry.row.hasFault ? theme().error : theme().guardText;
    const bool isTroubled = hasComeBack || entry.row.wasIgnored || entry.row.hasFault;
    const auto write = [&](const QRectF& room, Qt::Alignment alignment, const QString& text,
                           const QColor& ink) {
        painter.setPen(ink);
        painter.drawText(room, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine,
                         fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(room.width())));
    };
    painter.setOpacity(entry.begin > m_simulator.session().cursor() ? 0.4 : 1);
    paintMessageArrow(
        painter, from, to,
        QPen(isTroubled ? trouble : theme().edge, 1.3, hasComeBack ? Qt::DashLine : Qt::SolidLine));

    QString label = toQString(entry.row.event);
    if (shown.areShared) {
        label =
            tr("%1: %2 to %3").arg(label, talkerName(senderOf(entry), false), talkerName(entry.agent, false));
    }
    const double left = std::min(from.x(), to.x()) + (from == to ? 20 : 9);
    write({left, row.top() + 1.0, diagram.right() - left, row.height() - 8.0}, Qt::AlignLeft, label,
          theme().text);
    write({0, row.top() + 4.0, timeGutterWidth - 4.0, row.height() - 4.0}, Qt::AlignRight,
          toQString(formatTime(entry.row.time)), theme().mutedText);
    write(QRectF(row).adjusted(diagram.right() + 8, 4, -4, 0), Qt::AlignLeft, toQString(entry.row.outcome),
          isTroubled ? trouble : theme().mutedText);
}

void ConversationView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().panel);
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_messages->rowCount() == 0) {
        painter.setPen(theme().mutedText);
        return painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("No message has been sent yet."));
    }
    const Lanes shown = lanes();
    paintLifelines(painter, shown);
    const int first = verticalScrollBar()->value();
    for (int line = first; line <= first + linesInSight() && m_messages->entryAt(line); ++line) {
        paintMessage(painter, shown, line);
    }
    if (const int line = m_messages->currentLine(); !m_simulator.session().isAtEnd() && line >= first - 1) {
        // The world is at this rule: what lies below it has not happened yet.
        painter.setOpacity(1);
        painter.fillRect(0, rectOfLine(line).bottom() + 1, viewport()->width(), 2, theme().accent);
    }
}

bool ConversationView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QAbstractScrollArea::viewportEvent(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString row = toQString(m_messages->textOf({lineAt(help->pos().y())}));
    QToolTip::showText(help->globalPos(), plainToolTip(row.trimmed()), this);
    return true;
}

void ConversationView::resizeEvent(QResizeEvent* event) {
    QAbstractScrollArea::resizeEvent(event);
    follow();
}

void ConversationView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        goTo(lineAt(event->pos().y()));
    }
}

void ConversationView::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down) {
        return QAbstractScrollArea::keyPressEvent(event);
    }
    // The messages of one round are one moment.
    const int step = event->key() == Qt::Key_Up ? -1 : 1;
    int line = m_messages->currentLine() + (step > 0 ? 1 : 0);
    while (m_messages->entryAt(line) && m_messages->entryAt(line)->end == m_simulator.session().cursor()) {
        line += step;
    }
    goTo(line);
}

} // namespace statewick

#include "editor/debugger/timeline_view.h"

#include "editor/debugger/timeline_painter.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

#include <cmath>

namespace statewick {

TimelineView::TimelineView(Simulator& simulator) : m_simulator(simulator) {
    setAccessibleName(tr("Timeline"));
    setFrameShape(QFrame::NoFrame);
    viewport()->setCursor(Qt::SplitHCursor);
    verticalScrollBar()->setSingleStep(TimelinePainter::stateLaneHeight);
    connect(&simulator, &Simulator::changed, this, &TimelineView::follow);
}

void TimelineView::zoomBy(double factor) {
    constexpr int fewestRows = 8;
    constexpr int mostRows = 2000;
    m_rowsShown = std::clamp(qRound(m_rowsShown / factor), fewestRows, mostRows);
    follow();
}

QRect TimelineView::plotArea() const {
    return TimelinePainter::plotAreaOf(viewport()->rect());
}

int TimelineView::xOf(double place) const {
    return plotArea().left() + qRound(place * plotArea().width());
}

/// Brings the cursor's row into view.
void TimelineView::follow() {
    if (!isVisible() || !m_simulator.isOn()) {
        return;
    }
    const QScopedValueRollback following(m_isFollowing, true);
    const DebugSession& session = m_simulator.session();
    const int current = static_cast<int>(session.journal().countBegunBy(session.cursor())) - 1;
    QScrollBar& bar = *horizontalScrollBar();
    bar.setRange(0, std::max(static_cast<int>(session.journal().entries().size()) - m_rowsShown, 0));
    bar.setPageStep(m_rowsShown);
    bar.setValue(std::clamp(bar.value(), current - m_rowsShown + 1, current));
    layOut();
}

void TimelineView::layOut() {
    if (!m_simulator.isOn()) {
        return;
    }
    m_timeline = layOutTimeline(m_simulator.session().journal(), m_simulator.simulation().definition(),
                                horizontalScrollBar()->value(), m_rowsShown, m_simulator.endTime());
    verticalScrollBar()->setPageStep(plotArea().height());
    verticalScrollBar()->setRange(
        0, std::max(TimelinePainter::heightOfLanes(m_timeline) - plotArea().height(), 0));
    viewport()->update();
}

void TimelineView::paintEvent(QPaintEvent* /*event*/) {
    if (m_simulator.isOn()) {
        QPainter painter(viewport());
        TimelinePainter(painter, viewport()->rect(), m_timeline, m_simulator.session())
            .paint(verticalScrollBar()->value());
    }
}

void TimelineView::showEvent(QShowEvent* event) {
    QAbstractScrollArea::showEvent(event);
    follow();
}

void TimelineView::resizeEvent(QResizeEvent* event) {
    QAbstractScrollArea::resizeEvent(event);
    layOut();
}

void TimelineView::scrollContentsBy(int /*right*/, int /*down*/) {
    if (!m_isFollowing) {
        layOut();
    }
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
    if (event->pos().x() >= plotArea().left()) {
        mouseMoveEvent(event);
    }
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton) || !m_simulator.isOn() || m_timeline.places.empty()) {
        return;
    }
    const DebugSession& session = m_simulator.session();
    const std::deque<Journal::Entry>& entries = session.journal().entries();
    const double place = 1.0 * (event->pos().x() - plotArea().left()) / std::max(plotArea().width(), 1);
    // Past either end it goes one row further, which scrolls the view.
    std::size_t row = m_timeline.rowAt(place);
    row = place > 1 ? row + 1 : place < 0 && row > 0 ? row - 1 : row;
    m_simulator.seek(row < entries.size() ? entries[row].end : session.end());
}

void TimelineView::wheelEvent(QWheelEvent* event) {
    if (!event->modifiers().testFlag(Qt::ControlModifier)) {
        return QAbstractScrollArea::wheelEvent(event);
    }
    zoomBy(std::pow(1.25, 1.0 * event->angleDelta().y() / int{QWheelEvent::DefaultDeltasPerStep}));
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Left) {
        m_simulator.stepBack();
    } else if (event->key() == Qt::Key_Right) {
        m_simulator.stepForward();
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

} // namespace statewick

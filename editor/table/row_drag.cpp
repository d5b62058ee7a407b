#include "editor/table/row_drag.h"

#include <QApplication>
#include <QKeyEvent>
#include <QScrollBar>
#include <QTableView>

#include <algorithm>

namespace statewick {

RowDrag::RowDrag(QTableView& view) : m_view(view) {
    view.installEventFilter(this);
    view.viewport()->installEventFilter(this);
    m_scrolling.setInterval(std::chrono::milliseconds(60));
    connect(&m_scrolling, &QTimer::timeout, this, &RowDrag::scrollAtEdge);
}

void RowDrag::setEnabled(bool isEnabled) {
    if (std::exchange(m_isEnabled, isEnabled) != isEnabled) {
        end();
    }
}

bool RowDrag::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (m_gap && (type == QEvent::KeyPress || type == QEvent::ShortcutOverride)) {
        // No key may change the rows while they are in the air.
        event->accept();
        if (type == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
            end();
            m_wasCancelled = true;
        }
        return true;
    }
    if (type == QEvent::FocusOut) {
        end();
    }
    const bool isMouse =
        type == QEvent::MouseButtonPress || type == QEvent::MouseMove || type == QEvent::MouseButtonRelease;
    return isMouse && watched == m_view.viewport() && handleMouse(*static_cast<QMouseEvent*>(event));
}

bool RowDrag::handleMouse(const QMouseEvent& event) {
    m_pointer = event.position().toPoint();
    if (event.type() == QEvent::MouseButtonPress) {
        end();
        m_wasCancelled = false;
        if (m_isEnabled && event.button() == Qt::LeftButton && !event.modifiers() &&
            m_view.indexAt(m_pointer).isValid()) {
            m_pressedAt = m_pointer;
        }
        return false;
    }
    if (event.type() == QEvent::MouseButtonRelease) {
        const std::optional<int> gap = m_gap;
        end();
        if (gap) {
            emit dropped(*gap);
        }
        return std::exchange(m_wasCancelled, false) || gap;
    }
    if (m_pressedAt &&
        (m_gap || std::abs(m_pointer.y() - m_pressedAt->y()) >= QApplication::startDragDistance())) {
        aim();
    }
    return m_pressedAt || m_wasCancelled;
}

void RowDrag::aim() {
    const int y = std::clamp(m_pointer.y(), 0, m_view.viewport()->height() - 1);
    const int row = m_view.rowAt(y);
    if (row < 0) {
        m_gap = m_view.model()->rowCount();
    } else {
        m_gap = y < m_view.rowViewportPosition(row) + m_view.rowHeight(row) / 2 ? row : row + 1;
    }
    m_view.viewport()->setCursor(Qt::ClosedHandCursor);
    m_view.viewport()->update();
    if (!m_scrolling.isActive()) {
        m_scrolling.start();
    }
}

void RowDrag::scrollAtEdge() {
    constexpr int edge = 6;
    constexpr int pixelsPerRow = 12;
    const int above = edge - m_pointer.y();
    const int below = m_pointer.y() - (m_view.viewport()->height() - edge);
    if (above > 0 || below > 0) {
        const int rows = 1 + std::max(above, below) / pixelsPerRow;
        m_view.verticalScrollBar()->setValue(m_view.verticalScrollBar()->value() +
                                             (above > 0 ? -rows : rows));
        aim();
    }
}

void RowDrag::end() {
    m_pressedAt.reset();
    m_gap.reset();
    m_scrolling.stop();
    m_view.viewport()->unsetCursor();
    m_view.viewport()->update();
}

} // namespace statewick

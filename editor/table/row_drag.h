#pragma once

#include <QPoint>
#include <QTimer>

#include <optional>

class QMouseEvent;
class QTableView;

namespace statewick {

/// Lets the rows of a table be dragged to a gap between two others. It scrolls at the edges, and Esc cancels.
class RowDrag : public QObject {
    Q_OBJECT

public:
    explicit RowDrag(QTableView& view);

    void setEnabled(bool isEnabled);
    /// While dragging, the row that the selected rows would go before.
    std::optional<int> gap() const { return m_gap; }

signals:
    void dropped(int gap);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool handleMouse(const QMouseEvent& event);
    void aim();
    void scrollAtEdge();
    void end();

    QTableView& m_view;
    bool m_isEnabled = true;
    /// Present from a plain press on a row until its release or Esc.
    std::optional<QPoint> m_pressedAt;
    QPoint m_pointer;
    std::optional<int> m_gap;
    bool m_wasCancelled = false;
    QTimer m_scrolling;
};

} // namespace statewick

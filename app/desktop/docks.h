#pragma once

#include "app/desktop/open_chart.h"

class QDockWidget;
class QMainWindow;
class QStackedWidget;

namespace statewick {

class ReportTabs;

/// The panels around the canvas. Each holds the widgets of every open chart, and shows the current one's.
class Docks : public QObject {
    Q_OBJECT

public:
    /// The first five are the tabs of the bottom dock, in order.
    enum class Panel { Problems, EventLog, Timeline, Transitions, Tests, Outline, Side };

    explicit Docks(QMainWindow& window);

    void add(const OpenChart& chart);
    void showPanelsOf(OpenChart& chart);
    void raiseProblems();
    void raiseEventLog();
    /// Shows it, and gives the focus to its first control.
    void focus(Panel panel);
    /// For the View menu.
    QList<QAction*> toggles() const;

    /// Hides them all, and then shows them as they were.
    void putAway();
    void bringBack();

    /// Where each is, how big, and whether it is open. Being put away is no part of it.
    QByteArray arrangement() const;
    void setArrangement(const QByteArray& arrangement);
    /// To the arrangement of a first start.
    void reset();

private:
    QDockWidget* addDock(Qt::DockWidgetArea area, const QString& title, QWidget* content);
    QStackedWidget* stackOf(Panel panel) const;
    void raise(Panel panel);
    void followReportTab();
    void showCounts(OpenChart& chart);

    QMainWindow& m_window;
    QStackedWidget* m_outlines;
    QStackedWidget* m_sidePanels;
    ReportTabs* m_reports;
    QDockWidget* m_left;
    QDockWidget* m_right;
    QDockWidget* m_bottom;
    /// Present while they are put away.
    std::optional<QByteArray> m_waitingArrangement = QByteArray();
    /// Present while the bottom dock is taller for the sake of one tab: its own height, and that one.
    std::optional<std::pair<int, int>> m_borrowedHeight;
};

} // namespace statewick

#pragma once

#include "app/desktop/open_chart.h"

class QDockWidget;
class QMainWindow;
class QTabWidget;

namespace statewick {

/// The panels around the canvas. Each holds the widgets of every open chart, and shows the current one's.
class Docks : public QObject {
    Q_OBJECT

public:
    enum class Panel { Outline, Side, Problems, EventLog, Transitions };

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

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QDockWidget* addDock(Qt::DockWidgetArea area, const QString& title, QWidget* content);
    QStackedWidget* stackOf(Panel panel) const;
    void raise(Panel panel);
    void followReportTab();
    void placeTableControls();

    QMainWindow& m_window;
    QStackedWidget* m_outlines = new QStackedWidget;
    QStackedWidget* m_sidePanels = new QStackedWidget;
    QStackedWidget* m_problems = new QStackedWidget;
    QStackedWidget* m_eventLogs = new QStackedWidget;
    QStackedWidget* m_transitions = new QStackedWidget;
    QWidget* m_tablePage = new QWidget;
    QStackedWidget* m_transitionControls = new QStackedWidget;
    QTabWidget* m_reports;
    QDockWidget* m_left;
    QDockWidget* m_right;
    QDockWidget* m_bottom;
    /// Present while they are put away.
    std::optional<QByteArray> m_waitingArrangement = QByteArray();
    /// Present while the bottom dock is taller for the sake of the table.
    std::optional<int> m_heightWithoutTable;
};

} // namespace statewick

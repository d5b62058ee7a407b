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
    explicit Docks(QMainWindow& window);

    void add(const OpenChart& chart);
    void showPanelsOf(OpenChart& chart);
    void raiseProblems();
    void raiseEventLog();
    /// For the View menu.
    QList<QAction*> toggles() const;

private:
    QDockWidget* addDock(QMainWindow& window, Qt::DockWidgetArea area, const QString& title,
                         QWidget* content);

    QStackedWidget* m_outlines = new QStackedWidget;
    QStackedWidget* m_sidePanels = new QStackedWidget;
    QStackedWidget* m_problems = new QStackedWidget;
    QStackedWidget* m_eventLogs = new QStackedWidget;
    QTabWidget* m_reports;
    QDockWidget* m_left;
    QDockWidget* m_right;
    QDockWidget* m_bottom;
};

} // namespace statewick

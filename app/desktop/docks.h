#pragma once

#include "app/desktop/open_file.h"

class QAction;
class QDockWidget;
class QMainWindow;
class QStackedWidget;

namespace statewick {

class ReportTabs;

/// The panels around the canvas. Each holds the widgets of every open file, and shows the current one's.
class Docks : public QObject {
    Q_OBJECT

public:
    using Panel = DockPanel;

    explicit Docks(QMainWindow& window);

    void add(OpenFile& file);
    void showPanelsOf(OpenFile& file);
    void raise(Panel panel);
    void raiseProblems();
    void raiseEventLog();
    /// Shows the panel, and gives the focus to its first control.
    void focus(Panel panel);
    bool isInSidePanel(const QWidget& widget) const;
    /// The actions that show or hide each dock, for the View menu.
    QList<QAction*> toggles() const;

    /// Hides every dock for the start page. bringBack() shows them as they were.
    void putAway();
    void bringBack();

    /// Each dock's place, size and visibility, for the preferences. putAway() does not change it.
    QByteArray arrangement() const;
    void setArrangement(const QByteArray& arrangement);
    /// Arranges the docks as on a first start.
    void reset();

private:
    QDockWidget* addDock(Qt::DockWidgetArea area, const QString& title, QWidget* content);
    QStackedWidget* stackOf(Panel panel) const;
    void followReportTab();

    QMainWindow& m_window;
    QStackedWidget* m_outlines;
    QStackedWidget* m_sidePanels;
    ReportTabs* m_reports;
    QDockWidget* m_left;
    QDockWidget* m_right;
    QDockWidget* m_bottom;
    /// What bringBack() will restore. Set only while the docks are put away.
    std::optional<QByteArray> m_waitingArrangement = QByteArray();
    /// The bottom dock's usual height and its present one, while a tab has made it taller.
    std::optional<std::pair<int, int>> m_borrowedHeight;
};

} // namespace statewick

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
    /// Shows it, and gives the focus to its first control.
    void focus(Panel panel);
    bool isInSidePanel(const QWidget& widget) const;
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
    void followReportTab();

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

#pragma once

#include "app/desktop/panel_choices.h"
#include "editor/widgets/view_hold.h"

#include <QPointer>
#include <QTimer>

class QAction;
class QDockWidget;
class QMainWindow;
class QStackedWidget;

namespace statewick {

class ReportTabs;
class PanelsButton;

/// The panels around the canvas. Each holds the widgets of every open file, and shows the current one's.
/// PanelChoices decides which of them show, and this decides when.
class Docks : public QObject {
    Q_OBJECT

public:
    using Panel = DockPanel;

    explicit Docks(QMainWindow& window);

    // The window gives these two their places.
    QWidget* reportTabs() const;
    QWidget* panelsButton() const;

    void add(OpenFile& file);
    void showPanelsOf(OpenFile& file);
    /// Hides every dock for the start page, until showPanelsOf().
    void putAway();

    /// Shows the panel even if it was closed, unless it is idle.
    void raise(Panel panel);
    /// Makes the event log the report of a run. It stays folded if the user has folded it.
    void turnToEventLog();
    /// Shows the panel, and gives the focus to its first control.
    void focus(Panel panel);
    bool isInSidePanel(const QWidget& widget) const;
    /// The actions that show or hide each dock, for the View menu.
    QList<QAction*> toggles() const;

    /// For while something else has its place. It takes effect with the next showPanelsOf().
    void setOutlineMakesWay(bool makesWay) { m_outlineMakesWay = makesWay; }

    bool isCanvasAlone() const { return m_isCanvasAlone; }
    /// Hides the docks and the toolbar, or shows them as they were.
    void toggleCanvasAlone();

    /// Each dock's place and size, and which the user has closed, for the preferences.
    QVariantMap arrangement() const;
    void setArrangement(const QVariantMap& arrangement);
    /// Arranges the docks as on a first start.
    void reset();

signals:
    void arranged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct ReportPage {
        QStackedWidget* controls;
        QStackedWidget* panels;
    };

    void addReport(const QString& title, bool getsMarks);
    QDockWidget* addDock(Qt::DockWidgetArea area, const QString& title, QWidget* content);
    QStackedWidget* stackOf(Panel panel) const;
    /// For the bottom dock, the report whose tab is current.
    Panel panelIn(const QObject* dock) const;
    void showReportTitles(const OpenFile::Panels& panels);
    void placeDocks(const QByteArray& places);

    void open(Panel panel);
    void close(Panel panel);
    std::optional<Panel> wantedReport() const;
    /// Opens or folds the reports when their content asks for it, once that disturbs nobody.
    void followContent(bool hasWaited);
    bool wouldDisturb() const;
    int reportsHeight(bool isTall) const;
    std::optional<int> ownHeight() const;
    void arrange(ViewHold hold);
    void showPanelsButton();

    QMainWindow& m_window;
    QStackedWidget* m_outlines;
    QStackedWidget* m_sidePanels;
    QStackedWidget* m_reports;
    std::vector<ReportPage> m_reportPages;
    ReportTabs* m_tabs;
    PanelsButton* m_panelsButton;
    QDockWidget* m_left;
    QDockWidget* m_right;
    QDockWidget* m_bottom;

    /// Null at the start page.
    QPointer<OpenFile> m_file;
    PanelChoices m_choices;
    bool m_isCanvasAlone = false;
    bool m_outlineMakesWay = false;
    std::optional<Panel> m_shownReport;
    /// The same, but it stays while the canvas is alone.
    std::optional<Panel> m_chosenReport;
    bool m_isTall = false;
    /// Runs while the reports wait to open or fold.
    QTimer m_wait;
    /// The docks' places and widths, until the first file opens and the window has its size.
    std::optional<QByteArray> m_waitingPlaces = QByteArray();
    /// The height that the reports were last given. Any other is the user's doing.
    int m_givenHeight = 0;
    std::optional<int> m_ownHeight;
};

} // namespace statewick

#pragma once

#include <QTabWidget>

#include <vector>

class QStackedWidget;

namespace statewick {

/// The tabs of the bottom dock. Each stacks one panel, and perhaps its controls, for every open file.
class ReportTabs : public QTabWidget {
    Q_OBJECT

public:
    struct Report {
        QWidget* page;
        QStackedWidget* panels;
        QStackedWidget* controls;
        /// The dock grows to this while the tab is shown.
        int wantedHeight;
    };

    ReportTabs();

    void addReport(const QString& title, int wantedHeight);
    const Report& report(int tab) const { return m_reports[tab]; }
    /// `controls` may be null.
    void addPanel(int tab, QWidget* panel, QWidget* controls);
    void showPanel(int tab, QWidget* panel, QWidget* controls);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void placeControls();

    std::vector<Report> m_reports;
};

} // namespace statewick

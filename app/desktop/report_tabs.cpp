#include "app/desktop/report_tabs.h"

#include <QBoxLayout>
#include <QStackedWidget>
#include <QTabBar>

namespace statewick {

ReportTabs::ReportTabs() {
    tabBar()->setAccessibleName(tr("Reports"));
    connect(this, &QTabWidget::currentChanged, this, &ReportTabs::placeControls);
}

void ReportTabs::addReport(const QString& title, int wantedHeight) {
    const Report& added =
        m_reports.emplace_back(Report{new QWidget, new QStackedWidget, new QStackedWidget, wantedHeight});
    auto* column = new QVBoxLayout(added.page);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(added.controls, 0, Qt::AlignLeft);
    column->addWidget(added.panels, 1);
    added.controls->hide();
    addTab(added.page, title);
}

void ReportTabs::addPanel(int tab, QWidget* panel, QWidget* controls) {
    m_reports[tab].panels->addWidget(panel);
    if (controls) {
        m_reports[tab].controls->addWidget(controls);
        m_reports[tab].controls->show();
    }
}

void ReportTabs::showPanel(int tab, QWidget* panel, QWidget* controls) {
    m_reports[tab].panels->setCurrentWidget(panel);
    if (controls) {
        m_reports[tab].controls->setCurrentWidget(controls);
        placeControls();
    }
}

/// Beside the tabs they take no height from the panel. Where there is no room for that, they go above it.
void ReportTabs::placeControls() {
    QStackedWidget* controls = m_reports[currentIndex()].controls;
    const bool fit =
        controls->count() > 0 && controls->sizeHint().width() <= width() - tabBar()->sizeHint().width();
    QWidget* const leaving = cornerWidget();
    if (leaving == (fit ? controls : nullptr)) {
        return;
    }
    setCornerWidget(fit ? controls : nullptr);
    for (const Report& each : m_reports) {
        if (each.controls == leaving) {
            static_cast<QBoxLayout*>(each.page->layout())->insertWidget(0, leaving, 0, Qt::AlignLeft);
        }
        each.controls->setVisible(each.controls->count() > 0);
    }
}

void ReportTabs::resizeEvent(QResizeEvent* event) {
    placeControls();
    QTabWidget::resizeEvent(event);
}

} // namespace statewick

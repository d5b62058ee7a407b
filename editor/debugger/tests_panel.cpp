#include "editor/debugger/tests_panel.h"

#include "editor/debugger/test_runner.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QToolButton>
#include <QTreeWidget>

namespace statewick {

TestsPanel::TestsPanel(TestRunner& runner) : TestsPanel(runner, new QWidget) {}

TestsPanel::TestsPanel(TestRunner& runner, QWidget* page)
    : ReportPanel(page,
                  tr("No scenario tests this chart yet. Simulate it, and press Record above the event log.")),
      m_runner(runner), m_list(new QTreeWidget), m_summary(plainLabel({}, "muted")) {
    m_list->setAccessibleName(tr("Scenarios"));
    m_list->setColumnCount(2);
    m_list->setColumnWidth(0, 220);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_summary->setContentsMargins(8, 3, 8, 3);
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_list, 1);
    column->addWidget(m_summary);

    QToolButton* debug =
        addButton("simulate", tr("Open the scenario in the debugger"), [this] { openCurrent(); });
    debug->setText(tr("Debug"));
    m_coverage = addButton("ok", tr("Show coverage on the canvas"), [this] { emit coverageToggled(); });
    m_coverage->setText(tr("Coverage"));
    m_coverage->setCheckable(true);
    for (QToolButton* button : {debug, m_coverage}) {
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
    addButton("restart", tr("Run the scenarios again"), [this] { m_runner.run(); });
    connect(m_list, &QTreeWidget::itemActivated, this, &TestsPanel::openCurrent);
    connect(&runner, &TestRunner::changed, this, &TestsPanel::refresh);
}

bool TestsPanel::showsCoverage() const {
    return m_coverage->isChecked();
}

void TestsPanel::openCurrent() {
    if (const QTreeWidgetItem* item = m_list->currentItem()) {
        emit scenarioOpened(item->data(0, Qt::UserRole).toString());
    }
}

QString TestsPanel::summary() const {
    if (m_runner.isBlockedByErrors()) {
        return tr("The chart has errors. These results are of its last version without any.");
    }
    const ChartTestReport& report = *m_runner.latest();
    const Coverage::Share states = report.coverage.shareOfStates(report.program->definition());
    const Coverage::Share transitions = report.coverage.shareOfTransitions();
    return tr("%1 passed, %2 failed. They cover %3 of %4 states and %5 of %6 transitions.")
        .arg(std::ssize(report.scenarios) - m_runner.failedCount())
        .arg(m_runner.failedCount())
        .arg(states.covered)
        .arg(states.total)
        .arg(transitions.covered)
        .arg(transitions.total);
}

void TestsPanel::listScenarios() {
    const QVariant chosen = m_list->currentItem() ? m_list->currentItem()->data(0, Qt::UserRole) : QVariant();
    m_list->clear();
    int failed = 0;
    for (const ScenarioOutcome& scenario : m_runner.latest()->scenarios) {
        QStringList failures;
        for (const Error& failure : scenario.failures) {
            failures.append(tr("line %1: %2").arg(failure.position.line).arg(toQString(failure.message)));
        }
        const QString path = toQString(scenario.path);
        auto* item = new QTreeWidgetItem({QFileInfo(path).fileName(), failures.value(0, tr("passed"))});
        item->setData(0, Qt::UserRole, path);
        item->setIcon(0, failures.isEmpty() ? icon("ok", theme().success) : icon("error", theme().error));
        item->setToolTip(0, plainToolTip(path));
        item->setToolTip(1, plainToolTip(failures.mid(0, 10).join('\n')));
        m_list->insertTopLevelItem(failures.isEmpty() ? m_list->topLevelItemCount() : failed++, item);
        if (chosen == path && (!failures.isEmpty() || m_runner.failedCount() == 0)) {
            m_list->setCurrentItem(item);
        }
    }
    if (!m_list->currentItem()) {
        m_list->setCurrentItem(m_list->topLevelItem(0));
    }
}

void TestsPanel::refresh() {
    showView(m_runner.latest() != nullptr);
    if (!m_runner.latest()) {
        return;
    }
    m_summary->setText(summary());
    if (std::exchange(m_listed, m_runner.latest()) != m_runner.latest()) {
        listScenarios();
    }
}

} // namespace statewick

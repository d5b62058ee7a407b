#include "editor/debugger/tests_panel.h"

#include "editor/debugger/run_overlay.h"
#include "editor/debugger/scenario_pane.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QSplitter>
#include <QToolButton>
#include <QTreeWidget>

namespace statewick {
namespace {

QString scenarioPathOf(const QTreeWidgetItem* item) {
    return item ? item->data(0, Qt::UserRole).toString() : QString();
}

QTreeWidgetItem* scenarioItem(const std::string& path, const QString& result) {
    auto* item = new QTreeWidgetItem({QString(), result});
    item->setData(0, Qt::UserRole, toQString(path));
    item->setToolTip(0, plainToolTip(toQString(path)));
    return item;
}

} // namespace

TestsPanel::TestsPanel(TestRunner& runner, bool isOfAWorld) : TestsPanel(runner, isOfAWorld, new QSplitter) {}

TestsPanel::TestsPanel(TestRunner& runner, bool isOfAWorld, QSplitter* page)
    : ReportPanel(
          page,
          isOfAWorld
              ? tr("No scenario tests this world yet. Simulate it, and press Record above the event log.")
              : tr("No scenario tests this chart yet. Simulate it, and press Record above the event log.")),
      m_runner(runner), m_list(new QTreeWidget), m_summary(plainLabel({}, "muted")),
      m_pane(new ScenarioPane(runner)) {
    m_list->setAccessibleName(tr("Scenarios"));
    m_list->setColumnCount(2);
    m_list->setColumnWidth(0, 190);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_summary->setContentsMargins(8, 3, 8, 3);
    auto* left = new QWidget;
    auto* column = new QVBoxLayout(left);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_list, 1);
    column->addWidget(m_summary);
    page->addWidget(left);
    page->addWidget(m_pane);
    page->setChildrenCollapsible(false);
    page->setSizes({300, 600});
    // The dock has its own least size, and the two halves must not add to it.
    page->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    addDebugButtons();
    addButton("restart", tr("Run the scenarios again"), [this] { m_runner.run(); });
    connect(m_list, &QTreeWidget::currentItemChanged, this, &TestsPanel::showCurrent);
    connect(m_list, &QTreeWidget::itemActivated, this, &TestsPanel::debuggingWanted);
    connect(m_pane, &ScenarioPane::unsavedChanged, this, &TestsPanel::markUnsaved);
    connect(&runner, &TestRunner::changed, this, &TestsPanel::refresh);
}

void TestsPanel::addDebugButtons() {
    QToolButton* debug =
        addButton("simulate", tr("Open the scenario in the debugger"), [this] { emit debuggingWanted(); });
    debug->setText(tr("Debug"));
    m_coverage = addButton("ok", tr("Show coverage on the canvas"), [this] { emit coverageToggled(); });
    m_coverage->setText(tr("Coverage"));
    m_coverage->setCheckable(true);
    for (QToolButton* button : {debug, m_coverage}) {
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
}

bool TestsPanel::showsCoverage() const {
    return m_coverage->isChecked();
}

std::unordered_map<Id, DebugMarks::Reach> TestsPanel::reachIn(const std::string& templateName) const {
    const TestRunner::Report& report = m_runner.latest();
    if (!showsCoverage() || !report || !report->charts.contains(templateName)) {
        return {};
    }
    const ChartCoverage& chart = report->charts.at(templateName);
    return reachOf(chart.program->definition(), chart.coverage);
}

QString TestsPanel::title() const {
    const int failed = m_runner.failedCount();
    return failed == 0 ? tr("Tests") : tr("Tests (%1)").arg(failed);
}

QIcon TestsPanel::mark() const {
    if (!m_runner.latest() || m_runner.isBlockedByErrors()) {
        return {};
    }
    return m_runner.failedCount() == 0 ? icon("ok", theme().success) : icon("error", theme().error);
}

void TestsPanel::showCurrent() {
    if (const QString path = scenarioPathOf(m_list->currentItem()); !path.isEmpty()) {
        m_pane->showScenario(path.toStdString());
    }
}

QString TestsPanel::summary() const {
    if (!m_runner.latest()) {
        return {};
    }
    if (m_runner.isBlockedByErrors()) {
        return tr("There are errors. These results are of the last version without any.");
    }
    const TestReport& report = *m_runner.latest();
    const QString counts = tr("%1 passed, %2 failed.")
                               .arg(std::ssize(report.scenarios) - m_runner.failedCount())
                               .arg(m_runner.failedCount());
    Coverage::Share states;
    Coverage::Share transitions;
    for (const auto& [name, chart] : report.charts) {
        states += chart.coverage.shareOfStates(chart.program->definition());
        transitions += chart.coverage.shareOfTransitions();
    }
    return counts + ' ' +
           tr("They cover %1 of %2 states and %3 of %4 transitions.")
               .arg(states.covered)
               .arg(states.total)
               .arg(transitions.covered)
               .arg(transitions.total);
}

void TestsPanel::listScenarios() {
    const QString chosen = scenarioPathOf(m_list->currentItem());
    std::vector<std::string> unlisted = m_pane->unsavedPaths();
    // A failure takes the place of what was chosen, unless the user is at work on that.
    const bool isAtWork = m_pane->isAncestorOf(window()->focusWidget()) ||
                          std::ranges::count(unlisted, chosen.toStdString()) > 0;
    const QSignalBlocker notAChoice(m_list);
    m_list->clear();
    int failed = 0;
    const TestReport none;
    for (const ScenarioOutcome& scenario : (m_runner.latest() ? *m_runner.latest() : none).scenarios) {
        QStringList failures;
        for (const Error& failure : scenario.failures) {
            failures.append(tr("line %1: %2").arg(failure.position.line).arg(toQString(failure.message)));
        }
        QTreeWidgetItem* item = scenarioItem(
            scenario.path, failures.isEmpty()
                               ? tr("passed")
                               : tr("fails at line %1").arg(scenario.failures.front().position.line));
        item->setIcon(0, failures.isEmpty() ? icon("ok", theme().success) : icon("error", theme().error));
        item->setToolTip(1, plainToolTip(failures.mid(0, 10).join('\n')));
        m_list->insertTopLevelItem(failures.isEmpty() ? m_list->topLevelItemCount() : failed++, item);
        if (chosen == scenarioPathOf(item) &&
            (isAtWork || !failures.isEmpty() || m_runner.failedCount() == 0)) {
            m_list->setCurrentItem(item);
        }
        std::erase(unlisted, scenario.path);
    }
    // An edit stays within reach when its file is gone, or is no longer a test of this one.
    for (const std::string& path : unlisted) {
        QTreeWidgetItem* item = scenarioItem(path, tr("not saved"));
        m_list->addTopLevelItem(item);
        if (chosen == scenarioPathOf(item)) {
            m_list->setCurrentItem(item);
        }
    }
    if (!m_list->currentItem()) {
        m_list->setCurrentItem(m_list->topLevelItem(0));
    }
    markUnsaved();
    showCurrent();
}

void TestsPanel::markUnsaved() {
    const std::vector<std::string> unsaved = m_pane->unsavedPaths();
    for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = m_list->topLevelItem(row);
        const QString path = scenarioPathOf(item);
        item->setText(0, QFileInfo(path).fileName() +
                             (std::ranges::count(unsaved, path.toStdString()) > 0 ? " •" : ""));
    }
}

void TestsPanel::refresh() {
    m_summary->setText(summary());
    if (std::exchange(m_listed, m_runner.latest()) != m_runner.latest() || !m_runner.latest()) {
        listScenarios();
    }
    showView(m_list->topLevelItemCount() > 0);
}

} // namespace statewick

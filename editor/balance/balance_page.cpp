#include "editor/balance/balance_page.h"

#include "editor/balance/histogram_grid.h"
#include "editor/balance/plot_axis.h"
#include "editor/balance/results_table.h"
#include "editor/balance/shaded_chart.h"
#include "editor/balance/sweep_plot.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/elided_label.h"
#include "editor/widgets/long_work.h"
#include "editor/widgets/quiet_wheel.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QProgressBar>
#include <QPushButton>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>
#include <QTreeWidget>

namespace statewick {
namespace {

QComboBox* choiceList(const QString& name) {
    auto* list = new QuietComboBox;
    list->setAccessibleName(name);
    list->setToolTip(plainToolTip(name));
    list->setProperty("compact", true);
    list->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    list->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    list->setMaximumWidth(220);
    return list;
}

/// Keeps the choice if it is still there.
void offerChoices(QComboBox& list, const QStringList& choices) {
    const QString chosen = list.currentText();
    list.clear();
    list.addItems(choices);
    list.setCurrentIndex(std::max(static_cast<int>(choices.indexOf(chosen)), 0));
}

} // namespace

BalancePage::BalancePage(BalanceDocument& document, LiveBalance& balance)
    : m_document(document), m_balance(balance), m_histograms(new HistogramGrid(balance)),
      m_plot(new SweepPlot(balance)), m_chart(new ShadedChart(balance)), m_views(new QTabWidget),
      m_troubleList(new QTreeWidget), m_measures(choiceList(tr("Measure"))),
      m_sweeps(choiceList(tr("Constant to plot against"))), m_cases(choiceList(tr("Case"))),
      m_templates(choiceList(tr("Template"))), m_status(new ElidedLabel),
      m_progress(thinProgressBar(tr("Progress of the runs"))), m_play(new QPushButton),
      m_copy(iconButton("copy-rows", tr("Copy all results, for a spreadsheet"))) {
    m_views->tabBar()->setAccessibleName(tr("Views of the results"));
    m_views->addTab(m_histograms, tr("Histograms"));
    m_views->addTab(m_plot, tr("Sweep"));
    m_views->addTab(m_chart, tr("Chart"));
    m_views->addTab(makeResultsTable(balance), tr("Table"));
    m_views->setCornerWidget(makeCorner());
    m_troubleList->setAccessibleName(tr("Faults and unfinished runs"));
    m_troubleList->setHeaderHidden(true);
    m_troubleList->setRootIsDecorated(false);
    m_troubleList->setCursor(Qt::PointingHandCursor);
    m_troubleList->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(makeBar());
    column->addWidget(m_views, 1);
    column->addWidget(m_troubleList);
    setFocusProxy(m_histograms);

    const auto open = [this](QTreeWidgetItem* item) {
        const Trouble& trouble = m_troubles[m_troubleList->indexOfTopLevelItem(item)];
        emit runWanted(static_cast<int>(trouble.index), trouble.run);
    };
    connect(m_troubleList, &QTreeWidget::itemClicked, this, open);
    connect(m_troubleList, &QTreeWidget::itemActivated, this, open);
    connect(m_histograms, &HistogramGrid::runWanted, this, &BalancePage::runWanted);
    connect(m_views, &QTabWidget::currentChanged, this, &BalancePage::showChoices);
    connect(&balance, &LiveBalance::changed, this, &BalancePage::follow);
    follow();
}

QLayout* BalancePage::makeBar() {
    m_status->setProperty("role", "muted");
    m_status->setAccessibleName(tr("Status of the runs"));
    m_progress->setFixedWidth(120);
    m_copy->setText(tr("Copy"));
    m_copy->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_play->setStyleSheet("QPushButton { padding: 3px 12px; }");
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(10, 6, 8, 2);
    bar->setSpacing(8);
    bar->addWidget(plainLabel(tr("Measure"), "heading"));
    bar->addWidget(m_measures);
    bar->addWidget(m_status, 1);
    bar->addWidget(m_progress);
    bar->addWidget(m_play);
    bar->addWidget(m_copy);
    connect(m_measures, &QComboBox::activated, &m_balance, &LiveBalance::showMeasure);
    connect(m_play, &QPushButton::clicked, this,
            [this] { m_balance.isPlaying() ? m_balance.cancel() : m_balance.play(); });
    connect(m_copy, &QToolButton::clicked, this, &BalancePage::copyResults);
    return bar;
}

QWidget* BalancePage::makeCorner() {
    auto* corner = new QWidget;
    auto* line = new QHBoxLayout(corner);
    line->setContentsMargins(0, 1, 8, 2);
    for (QComboBox* list : {m_sweeps, m_templates, m_cases}) {
        line->addWidget(list);
        connect(list, &QComboBox::activated, this, &BalancePage::showChoices);
    }
    return corner;
}

void BalancePage::showEvent(QShowEvent* /*event*/) {
    m_balance.setShown(true);
}

void BalancePage::hideEvent(QHideEvent* /*event*/) {
    m_balance.setShown(false);
}

void BalancePage::copyResults() {
    const BalanceResults& results = m_balance.results();
    QGuiApplication::clipboard()->setText(
        toQString(balanceSheet(*results.plan, results.cases, systemDecimalMark())));
    emit m_document.done(tr("Copied a row for each case, with every measure."));
}

QString BalancePage::statusText() const {
    const BalanceRuns* runs = m_balance.runs();
    if (!m_balance.checked().plan && !m_balance.checked().problems.empty()) {
        return runs ? tr("There are errors. These results are of the last version without any.")
                    : tr("Mend the errors first.");
    }
    if (!runs) {
        return {};
    }
    const QString played = toQString(withThousands(runs->playedCount()));
    const QString whole = toQString(withThousands(runs->wholeCount()));
    if (m_balance.isPlaying()) {
        return tr("%1 of %2 runs").arg(played, whole);
    }
    return runs->playedCount() < runs->wholeCount()
               ? tr("Cancelled after %1 of %2 runs").arg(played, whole)
               : tr("Runs: %1. Click a bar or a ring to open one.").arg(whole);
}

void BalancePage::follow() {
    const BalanceResults& results = m_balance.results();
    m_status->setWholeText(statusText());
    m_progress->setVisible(m_balance.isPlaying());
    if (const BalanceRuns* runs = m_balance.runs()) {
        m_progress->setRange(0, 100);
        m_progress->setValue(static_cast<int>(100 * runs->playedCount() / runs->wholeCount()));
    }
    m_play->setText(m_balance.isPlaying() ? tr("Cancel") : tr("Run again"));
    m_play->setAccessibleName(m_play->text());
    m_play->setEnabled(m_balance.isPlaying() || m_balance.checked().plan);
    m_copy->setEnabled(results.plan != nullptr);
    m_measures->setEnabled(results.plan != nullptr);
    if (std::exchange(m_listed, results.plan) != results.plan) {
        listChoices();
    }
    listTroubles();
    showChoices();
}

void BalancePage::listChoices() {
    const BalancePlan& plan = *m_listed;
    QStringList measures;
    QStringList sweeps;
    QStringList cases;
    QStringList templates;
    for (std::size_t measure = 0; measure < plan.measureCount(); ++measure) {
        measures.append(toQString(plan.nameOfMeasure(measure)));
    }
    for (const Json::Member& sweep : plan.sweep) {
        sweeps.append(toQString(sweep.key));
    }
    std::ranges::transform(plan.cases, std::back_inserter(cases), titleOfCase);
    if (const std::shared_ptr<const WorldPlan>& world = plan.cases.front().setup.world) {
        for (const AgentTemplate& each : world->templates) {
            templates.append(toQString(each.name));
        }
    }
    offerChoices(*m_measures, measures);
    m_measures->setCurrentIndex(static_cast<int>(m_balance.results().measure));
    offerChoices(*m_sweeps, sweeps);
    offerChoices(*m_cases, cases);
    offerChoices(*m_templates, templates);
}

void BalancePage::listTroubles() {
    const BalanceResults& results = m_balance.results();
    std::vector<Trouble> troubles =
        results.plan ? troublesOf(*results.plan, results.cases) : std::vector<Trouble>();
    if (!std::ranges::equal(troubles, m_troubles, {}, &Trouble::message, &Trouble::message)) {
        m_troubleList->clear();
        for (const Trouble& trouble : troubles) {
            auto* item = new QTreeWidgetItem(m_troubleList, {toQString(trouble.message)});
            item->setIcon(0,
                          trouble.isFault ? icon("error", theme().error) : icon("warning", theme().warning));
            item->setToolTip(0, plainToolTip(tr("%1\nClick to open the first of them.").arg(item->text(0))));
        }
        m_troubleList->setFixedHeight(
            std::min(m_troubleList->topLevelItemCount(), 3) * m_troubleList->sizeHintForRow(0) + 4);
    }
    m_troubles = std::move(troubles);
    m_troubleList->setVisible(!m_troubles.empty());
}

void BalancePage::showChoices() {
    const bool showsPlot = m_views->currentWidget() == m_plot;
    const bool showsChart = m_views->currentWidget() == m_chart;
    m_sweeps->setVisible(showsPlot && m_sweeps->count() > 1);
    m_cases->setVisible(showsChart ? m_cases->count() > 1 : showsPlot && m_sweeps->count() > 1);
    m_cases->setToolTip(
        plainToolTip(showsPlot ? tr("The case that gives the other constants their values") : tr("Case")));
    m_templates->setVisible(showsChart && m_templates->count() > 1);
    m_plot->showSweep(m_sweeps->currentIndex(), m_cases->currentIndex());
    m_chart->showCase(m_cases->currentIndex(), m_templates->currentIndex());
}

} // namespace statewick

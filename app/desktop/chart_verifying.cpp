#include "app/desktop/chart_verifying.h"

#include "app/desktop/open_chart.h"
#include "core/verify/kept_test.h"
#include "editor/canvas/canvas.h"
#include "editor/display/problem_display.h"
#include "editor/panels/outline_panel.h"
#include "editor/verifier/finding_display.h"
#include "editor/verifier/findings_view.h"
#include "editor/verifier/verifier_panel.h"
#include "editor/widgets/qt_strings.h"

#include <QDir>

namespace statewick {

ChartVerifying::ChartVerifying(OpenChart& chart, OutlinePanel& outline)
    : m_chart(chart), m_verifier(chart.document(), chart.check()),
      m_planner(chart.document(), chart.check(), chart.debugger(), *chart.canvas(),
                [&chart] { return chart.compileForUse(); }),
      m_panel(new VerifierPanel(chart.document(), chart.check(), m_verifier, m_planner)) {
    connect(&m_chart.check(), &LiveCheck::finished, this, &ChartVerifying::showBadges);
    connect(&m_verifier, &LiveVerifier::changed, this, [this] {
        if (m_verifier.isUpToDate()) {
            showBadges();
        }
        emit m_chart.changed();
    });
    connect(&m_planner, &LivePlanner::asked, this, [this] {
        emit m_chart.panelWanted(DockPanel::Verifier);
        m_panel->showPlanner();
    });
    const FindingsView* findings = &m_panel->findings();
    connect(findings, &FindingsView::verifyingWanted, this, &ChartVerifying::verify);
    connect(findings, &FindingsView::ruleWanted, &outline, &OutlinePanel::addRule);
    connect(findings, &FindingsView::elementChosen, &chart, &OpenChart::show);
    connect(findings, &FindingsView::testWanted, this, &ChartVerifying::keepAsTest);
    connect(findings, &FindingsView::replayWanted, this, [this](const Finding& finding) {
        m_chart.document().select({});
        m_chart.debugger().replay(finding.scenario, tr("Replayed: %1").arg(toQString(finding.message)));
    });
}

void ChartVerifying::showBadges() {
    const std::vector<Problem>& problems = m_chart.check().latest().problems;
    const LiveVerifier::Report& report = m_verifier.latest();
    m_chart.canvas()->setBadges(report ? badgesFor(problems, *report) : badgesFor(problems));
}

void ChartVerifying::verify() {
    const Result<LiveCheck::Outcome, QString> compiled = m_chart.compileForUse();
    if (!compiled) {
        emit m_chart.panelWanted(DockPanel::Problems);
        emit m_chart.document().refused(tr("Cannot verify. %1").arg(compiled.error()));
        return;
    }
    m_verifier.verify(*compiled);
    m_panel->showFindings();
    emit m_chart.panelWanted(DockPanel::Verifier);
}

void ChartVerifying::keepAsTest(const Finding& finding) {
    if (m_chart.needsName()) {
        emit m_chart.document().refused(tr("A test is kept beside its chart. Save the chart first."));
        return;
    }
    const Result<std::string> kept = statewick::keepAsTest(finding, m_chart.document().path());
    if (!kept) {
        emit m_chart.document().refused(toQString(kept.error().toString()));
        return;
    }
    m_chart.noteScenario(*kept);
    const QString summary =
        finding.doesTestFail
            ? tr("Kept as %1. It fails under Tests until the chart is mended.")
            : tr("Kept as %1. It plays the way there under Tests; add what should happen next.");
    emit m_chart.document().done(summary.arg(QDir::toNativeSeparators(toQString(*kept))));
}

} // namespace statewick

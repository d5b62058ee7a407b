// Ties an open chart's verifier and planner to its canvas, its debugger and its tests.
#include "app/desktop/open_chart.h"

#include "core/verify/kept_test.h"
#include "editor/canvas/canvas.h"
#include "editor/display/problem_display.h"
#include "editor/panels/outline_panel.h"
#include "editor/verifier/finding_display.h"
#include "editor/verifier/findings_view.h"
#include "editor/verifier/live_planner.h"
#include "editor/verifier/verifier_panel.h"
#include "editor/widgets/qt_strings.h"

#include <QDir>

namespace statewick {

void OpenChart::setUpVerifying() {
    m_verifier = std::make_unique<LiveVerifier>(m_document, m_check);
    m_planner = std::make_unique<LivePlanner>(m_document, m_check, *m_debugger, *m_canvas,
                                              [this] { return compileForUse(); });
    m_verifierPanel = new VerifierPanel(m_document, m_check, *m_verifier, *m_planner);
    connect(&m_check, &LiveCheck::finished, this, &OpenChart::showBadges);
    connect(m_verifier.get(), &LiveVerifier::changed, this, [this] {
        if (m_verifier->isCurrent()) {
            showBadges();
        }
        emit changed();
    });
    connect(m_planner.get(), &LivePlanner::asked, this, [this] {
        emit panelWanted(DockPanel::Verifier);
        m_verifierPanel->showPlanner();
    });
    const FindingsView* findings = &m_verifierPanel->findings();
    connect(findings, &FindingsView::verifyingWanted, this, &OpenChart::verify);
    connect(findings, &FindingsView::ruleWanted, m_outline, &OutlinePanel::addRule);
    connect(findings, &FindingsView::elementChosen, this, &OpenChart::show);
    connect(findings, &FindingsView::testWanted, this, &OpenChart::keepAsTest);
    connect(findings, &FindingsView::replayWanted, this, [this](const Finding& finding) {
        m_document.select({});
        m_debugger->replay(finding.scenario, tr("Replayed: %1").arg(toQString(finding.message)));
    });
}

void OpenChart::showBadges() {
    Badges badges = badgesFor(m_check.latest().problems);
    const LiveVerifier::Report& report = m_verifier->latest();
    m_canvas->setBadges(report ? withFindings(std::move(badges), *report) : std::move(badges));
}

void OpenChart::verify() {
    const Result<LiveCheck::Outcome, QString> compiled = compileForUse();
    if (!compiled) {
        emit panelWanted(DockPanel::Problems);
        emit refused(tr("Cannot verify. %1").arg(compiled.error()));
        return;
    }
    m_verifier->verify(*compiled);
    m_verifierPanel->showFindings();
    emit panelWanted(DockPanel::Verifier);
}

void OpenChart::keepAsTest(const Finding& finding) {
    if (needsName()) {
        emit refused(tr("A test is kept beside its chart. Save the chart first."));
        return;
    }
    const Result<std::string> kept = statewick::keepAsTest(finding, path());
    if (!kept) {
        emit refused(toQString(kept.error().toString()));
        return;
    }
    noteScenario(*kept);
    const QString summary =
        finding.doesTestFail
            ? tr("Kept as %1. It fails under Tests until the chart is mended.")
            : tr("Kept as %1. It plays the way there under Tests; add what should happen next.");
    emit done(summary.arg(QDir::toNativeSeparators(toQString(*kept))));
}

} // namespace statewick

#include "editor/verifier/verifier_panel.h"

#include "editor/verifier/findings_view.h"
#include "editor/verifier/plan_view.h"

#include <QToolButton>

namespace statewick {

VerifierPanel::VerifierPanel(ChartDocument& document, const LiveCheck& check, LiveVerifier& verifier,
                             LivePlanner& planner)
    : VerifierPanel(document, check, verifier, planner, new QStackedWidget) {}

VerifierPanel::VerifierPanel(ChartDocument& document, const LiveCheck& check, LiveVerifier& verifier,
                             LivePlanner& planner, QStackedWidget* pages)
    : ReportPanel(pages, {}), m_verifier(verifier), m_pages(pages),
      m_findings(new FindingsView(document, verifier, check)), m_plan(new PlanView(planner, document)),
      m_findingsButton(addButton("verify", tr("Show what can go wrong"), [this] { showFindings(); })),
      m_planButton(addButton("plan", tr("Plan a way to a goal"), [this] { showPlanner(); })) {
    m_pages->addWidget(m_findings);
    m_pages->addWidget(m_plan);
    m_findingsButton->setText(tr("Findings"));
    m_planButton->setText(tr("Planner"));
    for (QToolButton* button : {m_findingsButton, m_planButton}) {
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setCheckable(true);
    }
    showView(true);
    showFindings();
}

QString VerifierPanel::title() const {
    const LiveVerifier::Report& report = m_verifier.latest();
    const auto violations =
        report ? std::ranges::count_if(report->result.findings, &Finding::isViolation) : 0;
    return violations == 0 ? tr("Verifier") : tr("Verifier (%1)").arg(violations);
}

QIcon VerifierPanel::mark() const {
    return verdictMark(m_verifier);
}

void VerifierPanel::showPage(QWidget* page) {
    m_pages->setCurrentWidget(page);
    m_findingsButton->setChecked(page == m_findings);
    m_planButton->setChecked(page == m_plan);
}

void VerifierPanel::showFindings() {
    showPage(m_findings);
}

void VerifierPanel::showPlanner() {
    showPage(m_plan);
    m_plan->followQuestion();
}

} // namespace statewick

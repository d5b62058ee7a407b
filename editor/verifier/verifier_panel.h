#pragma once

#include "editor/debugger/report_panel.h"

#include <QCoreApplication>

namespace statewick {

class ChartDocument;
class FindingsView;
class LiveCheck;
class LivePlanner;
class LiveVerifier;
class PlanView;

/// The tab that shows either the verifier's findings or the planner.
class VerifierPanel : public ReportPanel {
    Q_DECLARE_TR_FUNCTIONS(VerifierPanel)

public:
    VerifierPanel(ChartDocument& document, const LiveCheck& check, LiveVerifier& verifier,
                  LivePlanner& planner);

    FindingsView& findings() const { return *m_findings; }
    // For its tab.
    QString title() const;
    QIcon mark() const;

    void showFindings();
    void showPlanner();

private:
    VerifierPanel(ChartDocument& document, const LiveCheck& check, LiveVerifier& verifier,
                  LivePlanner& planner, QStackedWidget* pages);
    void showPage(QWidget* page);

    const LiveVerifier& m_verifier;
    QStackedWidget* m_pages;
    FindingsView* m_findings;
    PlanView* m_plan;
    QToolButton* m_findingsButton;
    QToolButton* m_planButton;
};

} // namespace statewick

#pragma once

#include "editor/verifier/live_planner.h"
#include "editor/verifier/live_verifier.h"

namespace statewick {

class OpenChart;
class OutlinePanel;
class VerifierPanel;

/// Ties an open chart's verifier and planner to its canvas, its debugger and its tests.
class ChartVerifying : public QObject {
    Q_OBJECT

public:
    ChartVerifying(OpenChart& chart, OutlinePanel& outline);

    LiveVerifier& verifier() { return m_verifier; }
    /// OpenChart deletes it, with its other panels.
    VerifierPanel* panel() const { return m_panel; }

    /// Starts a full search in the background, or tells the user why the chart cannot be verified.
    void verify();

private:
    void showBadges();
    void keepAsTest(const Finding& finding);

    OpenChart& m_chart;
    LiveVerifier m_verifier;
    LivePlanner m_planner;
    VerifierPanel* m_panel;
};

} // namespace statewick

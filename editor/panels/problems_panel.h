#pragma once

#include "editor/document/live_check.h"
#include "editor/panels/problem_list.h"

namespace statewick {

class FixButtons;

/// Lists what the integrity check finds, as the user types, and offers fixes.
class ProblemsPanel : public ProblemList {
    Q_OBJECT

public:
    ProblemsPanel(ChartDocument& document, const LiveCheck& check);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void followCheck();
    void showFixesInView();
    FixButtons* fixesOf(QTreeWidgetItem* item);

    ChartDocument& m_document;
    const LiveCheck& m_check;
    /// The chart that the rows are about.
    Chart m_shownChart;
};

} // namespace statewick

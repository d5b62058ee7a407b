#pragma once

#include "app/desktop/open_file.h"
#include "editor/balance/balance_page.h"

namespace statewick {

class BalanceForm;
class OpenChart;
class ProblemList;
class TunedChart;

/// One open balance, and the widgets that show it.
class OpenBalance : public OpenFile {
    Q_OBJECT

public:
    explicit OpenBalance(BalanceFile file);
    ~OpenBalance() override;

    BalanceDocument& document() override { return m_document; }
    LiveBalance& balance() { return m_balance; }
    BalancePage* page() const override { return m_page; }
    Panels panels() override;

    void offerCharts(const OpenChartFiles& open) override { m_balance.offerCharts(open); }
    /// Shows the tuning table of this chart. Null takes it away.
    void tune(OpenChart* chart);
    /// The chart whose table belongs here: its own, or that of its world's first template.
    std::string chartToTune() const;

    void followTheme() override { showProblems(); }
    void finishTyping() override;
    void zoomBy(double factor) override;
    void fitAll() override;

signals:
    void runWanted(int index, int run);
    /// The chart to tune is not open.
    void chartWanted();

private:
    void showProblems();

    BalanceDocument m_document;
    LiveBalance m_balance{m_document};
    BalancePage* m_page;
    BalanceForm* m_form;
    ProblemList* m_problems;
    TunedChart* m_tuning;
};

} // namespace statewick

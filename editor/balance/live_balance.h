#pragma once

#include "core/balance/balance_check.h"
#include "core/balance/balance_report.h"
#include "editor/balance/balance_document.h"
#include "editor/document/background_job.h"
#include "editor/document/path_watch.h"

#include <QTimer>

namespace statewick {

/// What the runs of a balance have shown so far, with histograms of one measure.
struct BalanceResults {
    std::shared_ptr<const BalancePlan> plan = {};
    std::size_t measure = 0;
    Bins bins = {};
    // These two go by case.
    std::vector<CaseResult> cases = {};
    std::vector<Histogram> histograms = {};
};

/// Checks a balance and plays it, off the UI thread, whenever it or one of its charts changes.
class LiveBalance : public QObject {
    Q_OBJECT

public:
    explicit LiveBalance(const BalanceDocument& document);

    /// The last result. It lags behind the file while isChecking().
    const CheckedBalance& checked() const { return *m_checked; }
    bool isChecking() const { return m_checking.isPending(); }
    /// Takes the charts that are open in tabs, so that their unsaved edits count.
    void offerCharts(const OpenChartFiles& open);
    const OpenChartFiles& openCharts() const { return m_openCharts; }

    /// It has no plan until the first runs. While there are errors, those of the last version without any.
    const BalanceResults& results() const { return *m_results; }
    void showMeasure(std::size_t measure);

    /// A balance that nobody sees waits, and plays when it is shown again.
    void setShown(bool isShown);
    void play();
    void cancel() { m_playing.cutShort(); }
    bool isPlaying() const { return m_playing.isPending(); }
    /// Whether nothing more is going to change by itself.
    bool isSettled() const { return !isChecking() && !isPlaying() && !m_summing.isPending(); }
    /// Null until the first runs begin.
    const BalanceRuns* runs() const { return m_runs.get(); }

signals:
    void checkFinished();
    /// There are new results, or it has begun or stopped to play.
    void changed();

private:
    using Checked = std::shared_ptr<const CheckedBalance>;
    using Results = std::shared_ptr<const BalanceResults>;

    void recheck();
    void takeCheck(Checked checked);
    void sumUp();
    void takeResults(Results results);

    const BalanceDocument& m_document;
    OpenChartFiles m_offered;
    OpenChartFiles m_openCharts;
    PathWatch m_sources;
    Checked m_checked = std::make_shared<CheckedBalance>();
    std::shared_ptr<BalanceRuns> m_runs;
    Results m_results = std::make_shared<BalanceResults>();
    /// By its name, which outlasts an edit.
    std::string m_measure;
    bool m_isShown = false;
    /// Whether the last check's plan has yet to be played.
    bool m_isOwed = false;
    QTimer m_pause;

    BackgroundJob<Checked> m_checking{std::bind_front(&LiveBalance::takeCheck, this)};
    BackgroundJob<bool> m_playing;
    BackgroundJob<Results> m_summing{std::bind_front(&LiveBalance::takeResults, this)};
};

} // namespace statewick

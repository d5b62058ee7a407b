#pragma once

#include "editor/verifier/verified_chart.h"

#include <QTimer>

namespace statewick {

/// Verifies a chart off the UI thread: a small one after each edit, and any one on request. A search that an
/// edit has overtaken is dropped.
class LiveVerifier : public QObject {
    Q_OBJECT

public:
    using Report = std::shared_ptr<const VerifiedChart>;
    enum class Activity : std::uint8_t { None, FollowingAnEdit, Verifying };

    LiveVerifier(const ChartDocument& document, const LiveCheck& check);

    /// The last report, or null. While a search runs, it may be what has been found so far.
    const Report& latest() const { return m_latest; }
    /// Whether latest() is about the chart as it is now.
    bool isUpToDate() const;
    /// Whether it is, and no search is under way.
    bool isCurrent() const { return m_latest && m_activity == Activity::None; }
    Activity activity() const { return m_activity; }
    /// How many states the running search has found so far.
    std::int64_t statesFound() const;

    bool wantsGuardGaps() const { return m_wantsGuardGaps; }
    /// Turning it on searches again.
    void setWantsGuardGaps(bool wants);

    /// `compilation` is of the chart as it is now, and can run.
    void verify(LiveCheck::Outcome compilation);
    /// Ends the search soon, with what it has found.
    void cancel() { m_job.cutShort(); }

signals:
    void changed();

private:
    struct News;

    void followEdit();
    void followCheck();
    void launch(LiveCheck::Outcome compilation, bool isAskedFor);
    void abandon();
    void takeNews();
    void publish(VerifiedChart verified);
    void setActivity(Activity activity);

    const LiveCheck& m_check;
    Report m_latest;
    Activity m_activity = Activity::FollowingAnEdit;
    bool m_wantsGuardGaps = false;
    std::shared_ptr<News> m_news;
    /// The version of the chart that is being searched.
    LiveCheck::Outcome m_searched;
    BackgroundJob<VerifiedChart> m_job;
    QTimer m_typingPause;
    QTimer m_newsPoll;
};

/// Whether two checks found the same chart and the same other files, their layout aside.
bool areOfTheSameMachine(const Compilation& first, const Compilation& second);
} // namespace statewick

#pragma once

#include "core/verify/verifier.h"
#include "editor/document/live_check.h"

#include <QTimer>

#include <atomic>

namespace statewick {

/// What the verifier said of one version of a chart.
struct VerifiedChart {
    LiveCheck::Outcome compilation;
    Verification result;
    /// Whether the user asked for it. A search that follows an edit gives up much sooner.
    bool wasAskedFor = false;
    bool wasCancelled = false;
};

/// Verifies a chart off the UI thread: a small one after each edit, and any one on request. A search that an
/// edit has overtaken is dropped.
class LiveVerifier : public QObject {
    Q_OBJECT

public:
    using Report = std::shared_ptr<const VerifiedChart>;
    enum class Activity : std::uint8_t { None, FollowingAnEdit, Verifying };

    LiveVerifier(const ChartDocument& document, const LiveCheck& check);

    /// The last report, or null. After an edit it is out of date until isCurrent().
    const Report& latest() const { return m_latest; }
    bool isCurrent() const { return m_latest && m_activity == Activity::None; }
    Activity activity() const { return m_activity; }
    /// How many states the running search has found so far.
    std::int64_t statesFound() const { return m_job.isPending() ? m_statesFound->load() : 0; }

    /// `compilation` is of the chart as it is now, and can run.
    void verify(LiveCheck::Outcome compilation);
    /// Ends the search soon, with what it has found.
    void cancel() { m_job.cutShort(); }

signals:
    void changed();

private:
    void followEdit();
    void followCheck();
    void launch(LiveCheck::Outcome compilation, bool isAskedFor);
    void abandon();
    void publish(Report report);
    void setActivity(Activity activity);

    const LiveCheck& m_check;
    Report m_latest;
    Activity m_activity = Activity::FollowingAnEdit;
    /// The search in progress writes it from its own thread.
    std::shared_ptr<std::atomic<std::int64_t>> m_statesFound;
    /// The version of the chart that is being searched.
    LiveCheck::Outcome m_searched;
    BackgroundJob<Report> m_job;
    QTimer m_typingPause;
};

/// Whether two checks found the same chart and the same other files, their layout aside.
bool areOfTheSameMachine(const Compilation& first, const Compilation& second);
} // namespace statewick

#include "editor/verifier/live_verifier.h"

#include "editor/widgets/long_work.h"

#include <algorithm>

namespace statewick {
namespace {

/// States and transitions together.
constexpr std::size_t largestChartFollowed = 2000;

SearchLimits limitsInTheEditor(bool isAskedFor) {
    // Whoever asks can cancel, so it is mostly the memory that ends such a search.
    return isAskedFor ? SearchLimits{.states = 100'000'000, .seconds = 600}
                      : SearchLimits{.states = 100'000, .seconds = 2, .bytes = 64 << 20};
}

} // namespace

bool areOfTheSameMachine(const Compilation& first, const Compilation& second) {
    return std::ranges::equal(first.files, second.files, haveSameLogic, &ChartFile::chart, &ChartFile::chart);
}

LiveVerifier::LiveVerifier(const ChartDocument& document, const LiveCheck& check)
    : m_check(check), m_job(std::bind_front(&LiveVerifier::publish, this), poolForLongWork()) {
    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(std::chrono::milliseconds(200));
    connect(&m_typingPause, &QTimer::timeout, this, [this] { launch(m_check.sharedLatest(), false); });
    connect(&check, &LiveCheck::finished, this, &LiveVerifier::followCheck);
    connect(&document, &ChartDocument::changed, this, [this](const ChartDiff& diff) {
        if (diff.changesLogic) {
            followEdit();
        }
    });
}

void LiveVerifier::verify(LiveCheck::Outcome compilation) {
    launch(std::move(compilation), true);
    setActivity(Activity::Verifying);
}

void LiveVerifier::setActivity(Activity activity) {
    m_activity = activity;
    emit changed();
}

void LiveVerifier::abandon() {
    m_job.drop();
    m_searched.reset();
    m_typingPause.stop();
}

void LiveVerifier::followEdit() {
    abandon();
    // Else nothing shows the last verdict that could be taken for this version's.
    if (m_latest || m_activity == Activity::Verifying) {
        m_activity = Activity::FollowingAnEdit;
        // Not from within the edit, whose other listeners may not have heard of it yet.
        QMetaObject::invokeMethod(this, &LiveVerifier::changed, Qt::QueuedConnection);
    }
}

void LiveVerifier::followCheck() {
    const Compilation& checked = m_check.latest();
    // Many a check finds the same machine: after a save, or on coming back to the window.
    if (m_searched && areOfTheSameMachine(*m_searched, checked)) {
        return;
    }
    abandon();
    if (m_latest && areOfTheSameMachine(*m_latest->compilation, checked)) {
        return setActivity(Activity::None);
    }
    const std::size_t size = checked.definition.states.size() + checked.definition.transitions.size();
    if (checked.canRun() && size <= largestChartFollowed) {
        m_typingPause.start();
        return setActivity(Activity::FollowingAnEdit);
    }
    m_latest.reset();
    setActivity(Activity::None);
}

void LiveVerifier::launch(LiveCheck::Outcome compilation, bool isAskedFor) {
    abandon();
    m_statesFound = std::make_shared<std::atomic<std::int64_t>>();
    m_searched = std::move(compilation);
    m_job.start([compilation = m_searched, found = m_statesFound, isAskedFor](const WorkProgress& progress) {
        VerifiedChart verified{compilation, {}, isAskedFor};
        SearchLimits limits = limitsInTheEditor(isAskedFor);
        limits.mayGoOn = [&](std::int64_t states) {
            *found = states;
            verified.wasCancelled = progress.isCancelled();
            return !verified.wasCancelled;
        };
        verified.result = verifyChart(std::make_shared<const Program>(compilation->definition), limits);
        return std::make_shared<const VerifiedChart>(std::move(verified));
    });
}

void LiveVerifier::publish(Report report) {
    abandon();
    m_latest = std::move(report);
    setActivity(Activity::None);
}

} // namespace statewick

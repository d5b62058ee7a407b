#include "editor/verifier/live_verifier.h"

#include "editor/widgets/long_work.h"

#include <algorithm>
#include <atomic>
#include <mutex>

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

/// What the search in progress writes from its own thread.
struct LiveVerifier::News {
    std::atomic<std::int64_t> states = 0;
    std::mutex mutex;
    std::vector<Finding> findings;
};

bool areOfTheSameMachine(const Compilation& first, const Compilation& second) {
    return std::ranges::equal(first.files, second.files, haveSameLogic, &ChartFile::chart, &ChartFile::chart);
}

LiveVerifier::LiveVerifier(const ChartDocument& document, const LiveCheck& check)
    : m_check(check), m_job(std::bind_front(&LiveVerifier::publish, this), poolForLongWork()) {
    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(std::chrono::milliseconds(200));
    connect(&m_typingPause, &QTimer::timeout, this, [this] { launch(m_check.sharedLatest(), false); });
    // Most searches end before the first poll, so their rows are made only once.
    m_newsPoll.setInterval(std::chrono::milliseconds(100));
    connect(&m_newsPoll, &QTimer::timeout, this, &LiveVerifier::takeNews);
    connect(&check, &LiveCheck::finished, this, &LiveVerifier::followCheck);
    connect(&document, &ChartDocument::changed, this, [this](const ChartDiff& diff) {
        if (diff.changesLogic) {
            followEdit();
        }
    });
}

bool LiveVerifier::isUpToDate() const {
    return isCurrent() || (m_latest && m_latest->compilation == m_searched);
}

std::int64_t LiveVerifier::statesFound() const {
    return m_job.isPending() ? m_news->states.load() : 0;
}

void LiveVerifier::setWantsGuardGaps(bool wants) {
    m_wantsGuardGaps = wants;
    if (!wants && m_latest) {
        VerifiedChart verified = *m_latest;
        verified.dropGuardGaps();
        m_latest = std::make_shared<const VerifiedChart>(std::move(verified));
        emit changed();
    } else if (wants && (m_searched || isCurrent())) {
        launch(m_searched ? m_searched : m_latest->compilation, m_activity == Activity::Verifying);
    }
}

void LiveVerifier::verify(LiveCheck::Outcome compilation) {
    launch(std::move(compilation), true);
}

void LiveVerifier::setActivity(Activity activity) {
    m_activity = activity;
    emit changed();
}

void LiveVerifier::abandon() {
    m_job.drop();
    m_searched.reset();
    m_typingPause.stop();
    m_newsPoll.stop();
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
    if (m_latest && !m_latest->isPartial && m_latest->hasGuardGaps == m_wantsGuardGaps &&
        areOfTheSameMachine(*m_latest->compilation, checked)) {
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
    m_news = std::make_shared<News>();
    m_searched = std::move(compilation);
    // What is known of this machine stays in view.
    if (m_latest && areOfTheSameMachine(*m_latest->compilation, *m_searched)) {
        VerifiedChart known = *m_latest;
        known.compilation = m_searched;
        known.isPartial = true;
        m_latest = std::make_shared<const VerifiedChart>(std::move(known));
    } else if (isAskedFor) {
        m_latest.reset();
    }
    m_job.start([compilation = m_searched, news = m_news, isAskedFor,
                 wantsGaps = m_wantsGuardGaps](const WorkProgress& progress) {
        VerifiedChart verified{compilation, {}, isAskedFor, wantsGaps};
        SearchLimits limits = limitsInTheEditor(isAskedFor);
        limits.mayGoOn = [&](std::int64_t states) {
            news->states = states;
            verified.wasCancelled = progress.isCancelled();
            return !verified.wasCancelled;
        };
        const auto found = [&](const Finding& finding) {
            const std::lock_guard lock(news->mutex);
            news->findings.push_back(finding);
        };
        verified.result = verifyChart(std::make_shared<const Program>(compilation->definition), limits,
                                      {.wantsGuardGaps = wantsGaps, .found = found});
        return verified;
    });
    m_newsPoll.start();
    setActivity(isAskedFor ? Activity::Verifying : Activity::FollowingAnEdit);
}

void LiveVerifier::takeNews() {
    std::vector<Finding> findings;
    {
        const std::lock_guard lock(m_news->mutex);
        findings.swap(m_news->findings);
    }
    if (findings.empty()) {
        return;
    }
    VerifiedChart known = isUpToDate() ? *m_latest : VerifiedChart::withAllOpen(m_searched);
    const std::size_t before = known.result.findings.size();
    known.isPartial = true;
    known.addFindings(findings);
    if (known.result.findings.size() > before) {
        m_latest = std::make_shared<const VerifiedChart>(std::move(known));
        emit changed();
    }
}

void LiveVerifier::publish(VerifiedChart verified) {
    if (isUpToDate()) {
        verified.keepSettled(m_latest->result);
    }
    if (!m_wantsGuardGaps) {
        verified.dropGuardGaps();
    }
    abandon();
    m_latest = std::make_shared<const VerifiedChart>(std::move(verified));
    setActivity(Activity::None);
}

} // namespace statewick

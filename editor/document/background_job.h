#pragma once

#include "core/base/work_progress.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

#include <functional>
#include <memory>
#include <optional>

namespace statewick {

/// Work that is done again and again off the UI thread, such as a check after each edit. Only the latest
/// request counts: what it overtakes is cancelled, and that result is dropped. One runs at a time.
template <class Outcome>
class BackgroundJob {
public:
    /// It may outlive the job, so it must own all that it touches.
    using Work = std::function<Outcome(WorkProgress&)>;

    /// `deliver` is called on the UI thread.
    explicit BackgroundJob(std::function<void(Outcome)> deliver,
                           QThreadPool& pool = *QThreadPool::globalInstance())
        : m_deliver(std::move(deliver)), m_pool(pool) {
        QObject::connect(&m_watcher, &QFutureWatcherBase::finished, [this] { collect(); });
    }
    ~BackgroundJob() { drop(); }

    void start(Work work) {
        drop();
        m_progress = std::make_shared<WorkProgress>();
        m_waiting = std::move(work);
        launch();
    }

    /// Cancels the request, and delivers nothing for it.
    void drop() {
        cutShort();
        m_progress.reset();
        m_waiting = nullptr;
    }

    /// Cancels the request, but still delivers whatever the work returns.
    void cutShort() {
        if (m_progress) {
            m_progress->cancel();
        }
    }

    /// Whether a result is on its way.
    bool isPending() const { return m_progress != nullptr; }
    /// Null unless a result is on its way.
    const WorkProgress* progress() const { return m_progress.get(); }
    /// Whether a thread is at work, if only on a request that was dropped.
    bool isRunning() const { return m_isRunning; }

private:
    void launch() {
        if (m_waiting && !std::exchange(m_isRunning, true)) {
            m_watcher.setFuture(
                QtConcurrent::run(&m_pool, [work = std::exchange(m_waiting, nullptr), progress = m_progress] {
                    return std::optional<Outcome>(work(*progress));
                }));
        }
    }

    void collect() {
        m_isRunning = false;
        if (m_waiting) {
            launch();
        } else if (std::exchange(m_progress, nullptr)) {
            m_deliver(*m_watcher.result());
        }
    }

    std::function<void(Outcome)> m_deliver;
    QThreadPool& m_pool;
    QFutureWatcher<std::optional<Outcome>> m_watcher;
    /// The progress of the latest request, until it is delivered or dropped.
    std::shared_ptr<WorkProgress> m_progress;
    /// The latest request, while an earlier one still runs.
    Work m_waiting;
    bool m_isRunning = false;
};

} // namespace statewick

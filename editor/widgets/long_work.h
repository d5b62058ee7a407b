#pragma once

#include "core/base/work_progress.h"

#include <QString>

#include <chrono>
#include <functional>
#include <memory>
#include <optional>

class QProgressBar;
class QThreadPool;
class QWidget;

namespace statewick {

/// Work that is over sooner shows no progress.
inline constexpr std::chrono::milliseconds quietWorkTime{300};
inline constexpr std::chrono::milliseconds progressPollTime{50};

/// The object name of the dialog that shows the progress.
inline constexpr const char* progressDialogName = "progress";

/// A pool apart from the global one, so that this work never queues behind checks and routing.
QThreadPool& poolForLongWork();

QProgressBar* thinProgressBar(const QString& accessibleName);
void showProgress(QProgressBar& bar, const WorkProgress& progress);

/// Runs `work` on another thread and waits for it, under a dialog if it takes long. False if the user
/// cancelled. The work may then outlive this call, so it must own all that it touches.
bool waitForWork(QWidget& parent, const QString& title, std::function<void(WorkProgress&)> work);

/// As waitForWork(), for work that has a result.
template <class Work>
auto resultOfWork(QWidget& parent, const QString& title, Work work) {
    using Outcome = std::optional<std::invoke_result_t<Work, WorkProgress&>>;
    const auto outcome = std::make_shared<Outcome>();
    const auto keepResult = [outcome, work = std::move(work)](WorkProgress& progress) {
        outcome->emplace(work(progress));
    };
    return waitForWork(parent, title, keepResult) ? std::move(*outcome) : Outcome();
}

} // namespace statewick

#include "editor/document/live_check.h"

#include "core/check/check.h"
#include "core/compile/sharing.h"
#include "editor/document/background_freeing.h"
#include "editor/document/path_watch.h"
#include "editor/widgets/long_work.h"

#include <QtConcurrentRun>

namespace statewick {
namespace {

LiveCheck::Outcome checkFile(const ChartFile& file) {
    return shareLarge(checkChart(file));
}

/// Checks again whenever a file that the chart uses or includes changes, comes or goes.
void followOtherFiles(LiveCheck& check) {
    auto* watch = new PathWatch;
    watch->setParent(&check);
    QObject::connect(watch, &PathWatch::changedOnDisk, &check, &LiveCheck::recheck);
    auto follow = [&check, watch, watched = std::vector<std::string>()]() mutable {
        // Watching the same files anew would forget a change that has not been reported yet.
        if (std::vector<std::string> paths = otherFilesOf(check.latest()); paths != watched) {
            watched = std::move(paths);
            watch->watch(watched);
        }
    };
    QObject::connect(&check, &LiveCheck::finished, watch, follow);
}

} // namespace

LiveCheck::LiveCheck(const Document& document, QObject* parent) : QObject(parent), m_document(document) {
    connect(&m_watcher, &QFutureWatcherBase::finished, this, &LiveCheck::collect);
    connect(&document, &Document::saved, this, &LiveCheck::recheck);
    connect(&document, &Document::changed, this, [this](const ChartDiff& diff) {
        if (diff.changesLogic) {
            recheck();
        }
    });
    followOtherFiles(*this);
    launch();
}

LiveCheck::Outcome LiveCheck::checkNow(QWidget& parent) {
    const ChartFile file{m_document.chart(), m_document.path()};
    const std::optional<Outcome> outcome = resultOfWork(
        parent, tr("Checking the chart…"), [file](const WorkProgress&) { return checkFile(file); });
    // The file may have been reloaded in the meantime.
    if (!outcome || file.chart != m_document.chart()) {
        return nullptr;
    }
    ++m_version;
    publish(*outcome);
    return m_latest;
}

void LiveCheck::recheck() {
    ++m_version;
    launch();
}

void LiveCheck::launch() {
    if (!m_runningVersion) {
        m_runningVersion = m_version;
        m_watcher.setFuture(QtConcurrent::run(checkFile, ChartFile{m_document.chart(), m_document.path()}));
    }
}

void LiveCheck::collect() {
    if (std::exchange(m_runningVersion, std::nullopt) == m_version) {
        publish(m_watcher.result());
    } else if (!isCurrent()) {
        launch();
    }
}

void LiveCheck::publish(Outcome outcome) {
    m_latest = std::move(outcome);
    m_checkedVersion = m_version;
    emit finished();
}

} // namespace statewick

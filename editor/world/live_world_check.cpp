#include "editor/world/live_world_check.h"

#include "core/files/read_file.h"
#include "editor/widgets/long_work.h"

#include <QtConcurrentRun>

namespace statewick {

LiveWorldCheck::LiveWorldCheck(const WorldDocument& document) : m_document(document) {
    connect(&m_watcher, &QFutureWatcherBase::finished, this, &LiveWorldCheck::collect);
    connect(&document, &WorldDocument::changed, this, &LiveWorldCheck::recheck);
    connect(&m_sources, &PathWatch::changedOnDisk, this, &LiveWorldCheck::recheck);
    recheck();
}

std::function<LiveWorldCheck::Outcome()> LiveWorldCheck::work() const {
    return [file = m_document.version(), inHand = m_inHand] {
        return std::make_shared<const CheckedWorld>(checkWorld(*file, inHand));
    };
}

void LiveWorldCheck::offerCharts(const ChartsInHand& open) {
    ChartsInHand own;
    for (const WorldFile::Template& each : m_document.file().templates) {
        if (const auto found = open.find(canonicalPath(pathBeside(m_document.path(), each.path)));
            found != open.end()) {
            own.insert(*found);
        }
    }
    const auto isSame = [](const auto& one, const auto& other) {
        return one.first == other.first && one.second.chart == other.second.chart;
    };
    if (!std::ranges::equal(own, m_inHand, isSame)) {
        m_inHand = std::move(own);
        recheck();
    }
}

bool LiveWorldCheck::checkNow(QWidget& parent) {
    const int version = m_version;
    const std::optional<Outcome> outcome = resultOfWork(
        parent, tr("Checking the world…"), [check = work()](const WorkProgress&) { return check(); });
    if (!outcome || version != m_version) {
        return false;
    }
    ++m_version;
    publish(*outcome);
    return true;
}

void LiveWorldCheck::recheck() {
    ++m_version;
    if (!m_runningVersion) {
        m_runningVersion = m_version;
        m_watcher.setFuture(QtConcurrent::run(work()));
    }
}

void LiveWorldCheck::collect() {
    if (std::exchange(m_runningVersion, std::nullopt) == m_version) {
        publish(m_watcher.result());
    } else if (!isCurrent()) {
        recheck();
    }
}

void LiveWorldCheck::publish(Outcome outcome) {
    if (outcome->sources != m_latest->sources) {
        m_sources.watch(outcome->sources);
    }
    m_latest = std::move(outcome);
    m_checkedVersion = m_version;
    emit finished();
}

} // namespace statewick

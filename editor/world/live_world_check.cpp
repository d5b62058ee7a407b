#include "editor/world/live_world_check.h"

#include "core/files/read_file.h"
#include "editor/widgets/long_work.h"

namespace statewick {

LiveWorldCheck::LiveWorldCheck(const WorldDocument& document) : m_document(document) {
    connect(&document, &WorldDocument::changed, this, &LiveWorldCheck::recheck);
    connect(&m_sources, &PathWatch::changedOnDisk, this, &LiveWorldCheck::recheck);
    recheck();
}

BackgroundJob<LiveWorldCheck::Outcome>::Work LiveWorldCheck::work() const {
    return [file = m_document.version(), openCharts = m_openCharts](const WorkProgress&) {
        return std::make_shared<const CheckedWorld>(checkWorld(*file, openCharts));
    };
}

void LiveWorldCheck::offerCharts(const OpenChartFiles& open) {
    OpenChartFiles own;
    for (const WorldFile::Template& each : m_document.file().templates) {
        if (const auto found = open.find(canonicalPath(pathBeside(m_document.path(), each.path)));
            found != open.end()) {
            own.insert(*found);
        }
    }
    const auto isSame = [](const auto& one, const auto& other) {
        return one.first == other.first && one.second.chart == other.second.chart;
    };
    if (!std::ranges::equal(own, m_openCharts, isSame)) {
        m_openCharts = std::move(own);
        recheck();
    }
}

bool LiveWorldCheck::checkNow(QWidget& parent) {
    const int changeCount = m_changeCount;
    const std::optional<Outcome> outcome = resultOfWork(parent, tr("Checking the world…"), work());
    if (!outcome || changeCount != m_changeCount) {
        return false;
    }
    m_job.drop();
    publish(*outcome);
    return true;
}

void LiveWorldCheck::recheck() {
    ++m_changeCount;
    m_job.start(work());
}

void LiveWorldCheck::publish(Outcome outcome) {
    if (outcome->sources != m_latest->sources) {
        m_sources.watch(outcome->sources);
    }
    m_latest = std::move(outcome);
    emit finished();
}

} // namespace statewick

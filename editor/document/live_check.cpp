#include "editor/document/live_check.h"

#include "core/check/check.h"
#include "core/compile/sharing.h"
#include "editor/document/background_freeing.h"
#include "editor/document/path_watch.h"
#include "editor/widgets/long_work.h"

namespace statewick {
namespace {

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

LiveCheck::LiveCheck(ChartDocument& document) : m_document(document) {
    connect(&document, &ChartDocument::saved, this, &LiveCheck::recheck);
    connect(&document, &ChartDocument::changed, this, [this](const ChartDiff& diff) {
        if (diff.changesLogic) {
            recheck();
        }
    });
    followOtherFiles(*this);
    recheck();
}

BackgroundJob<LiveCheck::Outcome>::Work LiveCheck::work() const {
    return [file = ChartFile{m_document.chart(), m_document.path()}](const WorkProgress&) {
        return shareLarge(checkChart(file));
    };
}

LiveCheck::Outcome LiveCheck::checkNow(QWidget& parent) {
    const Chart checked = m_document.chart();
    const std::optional<Outcome> outcome = resultOfWork(parent, tr("Checking the chart…"), work());
    // The file may have been reloaded in the meantime.
    if (!outcome || checked != m_document.chart()) {
        return nullptr;
    }
    m_job.drop();
    publish(*outcome);
    return m_latest;
}

void LiveCheck::recheck() {
    m_job.start(work());
}

void LiveCheck::publish(Outcome outcome) {
    m_latest = std::move(outcome);
    m_document.setOtherCharts(otherChartsOf(*m_latest));
    emit finished();
}

} // namespace statewick

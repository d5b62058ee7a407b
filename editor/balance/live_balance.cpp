#include "editor/balance/live_balance.h"

#include "core/files/read_file.h"
#include "editor/widgets/long_work.h"

#include <cmath>

namespace statewick {
namespace {

BalanceResults resultsSoFar(const BalanceRuns& runs, const std::string& measureName,
                            const WorkProgress& progress) {
    const BalancePlan& plan = runs.plan();
    BalanceResults results{runs.sharedPlan()};
    for (std::size_t measure = 0; measure < plan.measureCount(); ++measure) {
        results.measure = plan.nameOfMeasure(measure) == measureName ? measure : results.measure;
    }
    double min = std::nan("");
    double max = min;
    while (results.cases.size() < plan.cases.size() && !progress.isCancelled()) {
        const Summary& summary =
            results.cases.emplace_back(runs.resultOf(results.cases.size())).summaries[results.measure];
        min = std::fmin(min, summary.min);
        max = std::fmax(max, summary.max);
    }
    const Type type = plan.typeOfMeasure(results.measure);
    std::int64_t step = 0;
    for (std::size_t index = 0; index < results.cases.size() && type == Type::Int; ++index) {
        step = commonStepOf(runs.valuesOf(index, results.measure, results.cases[index].runs), min, step);
    }
    results.bins = type == Type::Bool ? Bins{0, 1, 2} : binsFor(min, max, step);
    for (const CaseResult& each : results.cases) {
        const std::span<const double> values =
            runs.valuesOf(results.histograms.size(), results.measure, each.runs);
        results.histograms.push_back(histogramOf(values, results.bins, each.summaries[results.measure]));
        if (type == Type::Bool) {
            results.histograms.back().outliers.clear();
        }
    }
    return results;
}

} // namespace

LiveBalance::LiveBalance(const BalanceDocument& document)
    : m_document(document), m_playing([this](bool /*isWhole*/) { sumUp(); }, poolForLongWork()) {
    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::milliseconds(80));
    connect(&m_pause, &QTimer::timeout, this, &LiveBalance::sumUp);
    connect(&document, &BalanceDocument::changed, this, &LiveBalance::recheck);
    connect(&m_sources, &PathWatch::changedOnDisk, this, &LiveBalance::recheck);
    recheck();
}

void LiveBalance::offerCharts(const OpenChartFiles& open) {
    m_offered = open;
    OpenChartFiles own;
    for (const std::string& source : m_checked->cast.sources) {
        if (const auto found = open.find(canonicalPath(source)); found != open.end()) {
            own.insert(*found);
        }
    }
    const auto isSame = [](const auto& one, const auto& other) {
        return one.first == other.first && haveSameLogic(one.second.chart, other.second.chart);
    };
    const bool hasChanged = !std::ranges::equal(own, m_openCharts, isSame);
    m_openCharts = std::move(own);
    if (hasChanged) {
        recheck();
    }
}

void LiveBalance::recheck() {
    m_checking.start([file = m_document.version(), open = m_offered](const WorkProgress& progress) {
        return std::make_shared<const CheckedBalance>(checkBalance(*file, open, &progress));
    });
}

void LiveBalance::takeCheck(Checked checked) {
    const bool hasOtherSources = checked->cast.sources != m_checked->cast.sources;
    const bool playsTheSame = checked->plan && m_checked->plan && checked->stamp == m_checked->stamp;
    m_checked = std::move(checked);
    if (hasOtherSources) {
        m_sources.watch(m_checked->cast.sources);
        offerCharts(OpenChartFiles(m_offered));
        // One may have changed since the check read it, which the new watch cannot know.
        recheck();
    }
    emit checkFinished();
    if (playsTheSame) {
        emit changed();
        return;
    }
    m_playing.cutShort();
    m_isOwed = m_checked->plan != nullptr;
    setShown(m_isShown);
    emit changed();
}

void LiveBalance::setShown(bool isShown) {
    m_isShown = isShown;
    if (m_isShown && m_isOwed) {
        play();
    }
}

void LiveBalance::play() {
    if (!m_checked->plan) {
        return;
    }
    m_isOwed = false;
    m_runs = std::make_shared<BalanceRuns>(m_checked->plan);
    m_playing.start([runs = m_runs](const WorkProgress& progress) {
        runs->play(QThread::idealThreadCount(), progress);
        return !progress.isCancelled();
    });
    m_summing.drop();
    m_pause.start();
    emit changed();
}

void LiveBalance::showMeasure(std::size_t measure) {
    m_measure = m_results->plan->nameOfMeasure(measure);
    sumUp();
}

void LiveBalance::sumUp() {
    m_pause.stop();
    m_summing.start([runs = m_runs, measure = m_measure](const WorkProgress& progress) {
        return std::make_shared<const BalanceResults>(resultsSoFar(*runs, measure, progress));
    });
}

void LiveBalance::takeResults(Results results) {
    m_results = std::move(results);
    if (isPlaying()) {
        m_pause.start();
    }
    emit changed();
}

} // namespace statewick

#include "editor/debugger/test_runner.h"

#include "editor/document/live_check.h"

#include <QtConcurrentRun>

namespace statewick {

TestRunner::TestRunner(const Document& document, const LiveCheck& check)
    : m_document(document), m_check(check) {
    connect(&check, &LiveCheck::finished, this, &TestRunner::run);
    connect(&m_watcher, &QFutureWatcherBase::finished, this, &TestRunner::collect);
}

TestRunner::~TestRunner() {
    *m_isCancelled = true;
}

int TestRunner::failedCount() const {
    const auto hasFailed = [](const ScenarioOutcome& scenario) { return !scenario.failures.empty(); };
    return m_latest ? static_cast<int>(std::ranges::count_if(m_latest->scenarios, hasFailed)) : 0;
}

bool TestRunner::isHeldUp() const {
    return !m_check.latest().canRun();
}

void TestRunner::include(const std::string& path) {
    m_included.push_back(path);
    run();
}

void TestRunner::run() {
    *m_isCancelled = true;
    if (!m_isRunning && !isHeldUp() && !m_document.path().empty()) {
        m_isRunning = true;
        m_isCancelled = std::make_shared<std::atomic<bool>>(false);
        const auto work = [compilation = m_check.sharedLatest(), chart = m_document.path(),
                           included = m_included, isCancelled = m_isCancelled]() -> Report {
            const std::vector<std::string> paths = scenariosOfChart(chart, included);
            if (paths.empty()) {
                return nullptr;
            }
            const auto program = std::make_shared<const Program>(compilation->definition);
            return std::make_shared<ChartTestReport>(
                runChartTests(program, paths, [&] { return isCancelled->load(); }));
        };
        m_watcher.setFuture(QtConcurrent::run(work));
    }
    emit changed();
}

void TestRunner::collect() {
    m_isRunning = false;
    if (*m_isCancelled) {
        return run();
    }
    m_latest = m_watcher.result();
    emit changed();
}

} // namespace statewick

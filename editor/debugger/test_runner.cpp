#include "editor/debugger/test_runner.h"

#include "editor/document/live_check.h"

namespace statewick {

TestRunner::TestRunner(const ChartDocument& document, const LiveCheck& check)
    : m_document(document), m_check(check) {
    connect(&check, &LiveCheck::finished, this, &TestRunner::run);
}

int TestRunner::failedCount() const {
    const auto hasFailed = [](const ScenarioOutcome& scenario) { return !scenario.failures.empty(); };
    return m_latest ? static_cast<int>(std::ranges::count_if(m_latest->scenarios, hasFailed)) : 0;
}

bool TestRunner::isBlockedByErrors() const {
    return !m_check.latest().canRun();
}

void TestRunner::include(const std::string& path) {
    m_included.push_back(path);
    run();
}

void TestRunner::run() {
    m_job.drop();
    if (!isBlockedByErrors() && !m_document.path().empty()) {
        m_job.start([compilation = m_check.sharedLatest(), chart = m_document.path(),
                     included = m_included](const WorkProgress& progress) -> Report {
            const std::vector<std::string> paths = scenariosOfChart(chart, included);
            if (paths.empty()) {
                return nullptr;
            }
            const auto program = std::make_shared<const Program>(compilation->definition);
            return std::make_shared<ChartTestReport>(
                runChartTests(program, paths, [&] { return progress.isCancelled(); }));
        });
    }
    emit changed();
}

void TestRunner::publish(Report report) {
    m_latest = std::move(report);
    emit changed();
}

} // namespace statewick

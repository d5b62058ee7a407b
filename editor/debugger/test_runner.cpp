#include "editor/debugger/test_runner.h"

#include "core/files/read_file.h"
#include "core/project/project_file.h"
#include "editor/document/document.h"

namespace statewick {

TestRunner::TestRunner(Document& document, std::function<Player()> playerNow)
    : m_document(document), m_playerNow(std::move(playerNow)) {
    connect(&m_watch, &PathWatch::changedOnDisk, this, &TestRunner::run);
}

int TestRunner::failedCount() const {
    const auto hasFailed = [](const ScenarioOutcome& scenario) { return !scenario.failures.empty(); };
    return m_latest ? static_cast<int>(std::ranges::count_if(m_latest->scenarios, hasFailed)) : 0;
}

void TestRunner::include(const std::string& path) {
    m_included.push_back(path);
    run();
}

void TestRunner::run() {
    m_job.drop();
    if (const Player play = player(); play && !m_document.path().empty()) {
        m_job.start([play, file = m_document.path(),
                     included = m_included](const WorkProgress& progress) -> Report {
            std::vector<std::string> others = included;
            if (const auto inProject =
                    findProjectFile(file).empty() ? Error() : filesAt(projectFolderOf(file), {".scenario"})) {
                others.insert(others.end(), inProject->begin(), inProject->end());
            }
            const std::vector<ScenarioText> scenarios = scenariosOfChart(file, others);
            if (scenarios.empty()) {
                return nullptr;
            }
            return std::make_shared<TestReport>(play(scenarios, [&] { return progress.isCancelled(); }));
        });
    }
    emit changed();
}

void TestRunner::publish(Report report) {
    m_latest = std::move(report);
    std::vector<std::string> paths;
    if (m_latest) {
        std::ranges::transform(m_latest->scenarios, std::back_inserter(paths), &ScenarioOutcome::path);
    }
    if (std::exchange(m_watched, paths) != paths) {
        m_watch.watch(paths);
    }
    emit changed();
}

} // namespace statewick

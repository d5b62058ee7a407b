#include "core/debug/chart_tests.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/files/read_file.h"
#include "core/scenario/scenario_runner.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// A scenario that faults on every tick would otherwise fill the memory.
constexpr std::size_t mostFailuresKept = 100;

void addScenariosIn(const std::filesystem::path& folder, std::vector<std::string>& paths) {
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        // A pipe would keep its reader waiting.
        if (std::error_code ignored;
            entry->path().extension() == ".scenario" && entry->is_regular_file(ignored)) {
            paths.push_back(fromPath(entry->path()));
        }
    }
}

/// Runs a scenario. Each failure is also given to the simulation as an input, so that a replay shows it.
std::vector<Error> failuresOfScenario(Simulation& simulation, std::string_view text,
                                      const CancelCheck& isCancelled) {
    std::vector<Error> failures;
    const auto fail = [&](const Error& failure) {
        if (failures.size() < mostFailuresKept) {
            failures.push_back(failure);
            simulation.apply(Input::failure(phrase("line {}", failure.position.line), failure.message));
        }
    };
    // A paused machine only queues what follows, so the rest of the scenario takes no time.
    simulation.tracker().onStop = [isCancelled](const Stop&) { return isCancelled(); };
    if (const std::optional<Error> error = ScenarioRunner(simulation, {}, {.failed = fail}).runAll(text)) {
        if (simulation.machine().status() == Status::NotStarted) {
            simulation.start();
        }
        fail(*error);
    }
    return failures;
}

} // namespace

std::vector<std::string> scenariosOfChart(const std::string& chartPath, std::vector<std::string> others) {
    const std::string chart = canonicalPath(chartPath);
    std::vector<std::string> paths = std::move(others);
    addScenariosIn(toPath(chart).parent_path(), paths);
    addScenariosIn(toPath(chart).parent_path() / "tests", paths);
    std::ranges::transform(paths, paths.begin(), canonicalPath);
    std::ranges::sort(paths);
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    std::erase_if(paths, [&](const std::string& path) {
        const Result<std::string> text = readTextFile(path);
        const std::optional<std::string> named = text ? chartNamedBy(*text) : std::nullopt;
        return !named || canonicalPath(pathBeside(path, *named)) != chart;
    });
    return paths;
}

ChartTestReport runChartTests(const std::shared_ptr<const Program>& program,
                              const std::vector<std::string>& paths, const CancelCheck& isCancelled) {
    ChartTestReport report{program, Coverage(program->definition())};
    for (const std::string& path : paths) {
        const Result<std::string> text = readTextFile(path);
        Simulation simulation(program);
        report.scenarios.push_back(
            {path, text ? failuresOfScenario(simulation, *text, isCancelled) : std::vector{text.error()}});
        report.coverage.add(simulation.coverage());
    }
    return report;
}

std::unique_ptr<DebugSession> replayScenario(const std::shared_ptr<const Program>& program,
                                             std::string_view text, const CancelCheck& isCancelled) {
    std::vector<Input> inputs;
    Simulation rehearsal(program);
    rehearsal.onInput = [&inputs](const Input& input) { inputs.push_back(input); };
    failuresOfScenario(rehearsal, text, isCancelled);

    auto session = std::make_unique<DebugSession>(program);
    std::optional<Moment> firstFailure;
    for (auto input = inputs.begin(); input != inputs.end() && !isCancelled(); ++input) {
        session->perform(*input);
        if (input->kind == Input::Kind::Failure && !firstFailure) {
            firstFailure = session->cursor();
        }
    }
    const std::deque<Journal::Entry>& entries = session->journal().entries();
    session->seek(firstFailure.value_or(entries.empty() ? session->end() : entries.front().end));
    return session;
}

} // namespace statewick::inline analysis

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
ScenarioOutcome outcomeOfScenario(Simulation& simulation, const ScenarioText& scenario,
                                  const CancelCheck& isCancelled) {
    ScenarioOutcome outcome{scenario.path};
    const auto fail = [&](const Error& failure) {
        if (outcome.addFailure(failure)) {
            simulation.apply(Input::failure(phrase("line {}", failure.position.line), failure.message));
        }
    };
    const auto amend = [&](int number, std::string line) { outcome.amendedLines[number] = std::move(line); };
    const auto warn = [&](const Error& warning) { outcome.warnings.push_back(warning); };
    simulation.setHearsWarnings(true);
    simulation.setReporting({.hasCalls = asksAboutCalls(scenario.text), .hasAllFaults = false});
    // A paused machine only queues what follows, so the rest of the scenario takes no time.
    simulation.tracker().onStop = [isCancelled](const Stop&) { return isCancelled(); };
    ScenarioRunner runner(simulation, {}, {.failed = fail, .amended = amend, .warned = warn});
    runner.judgeRules();
    if (const std::optional<Error> error = runner.runAll(scenario.text)) {
        if (simulation.machine().status() == Status::NotStarted) {
            simulation.start();
        }
        fail(*error);
    }
    return outcome;
}

} // namespace

bool ScenarioOutcome::addFailure(const Error& failure) {
    if (failures.size() == mostFailuresKept) {
        return false;
    }
    failures.push_back(failure);
    return true;
}

bool isScenarioOf(const std::string& chartPath, const std::string& path, std::string_view text) {
    const std::optional<std::string> named = chartNamedBy(text);
    return named && canonicalPath(pathBeside(path, *named)) == canonicalPath(chartPath);
}

std::vector<ScenarioText> scenariosOfChart(const std::string& chartPath, std::vector<std::string> others) {
    const std::string chart = canonicalPath(chartPath);
    std::vector<std::string> paths = std::move(others);
    addScenariosIn(toPath(chart).parent_path(), paths);
    addScenariosIn(toPath(chart).parent_path() / "tests", paths);
    std::ranges::transform(paths, paths.begin(), canonicalPath);
    std::ranges::sort(paths);
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    std::vector<ScenarioText> scenarios;
    for (const std::string& path : paths) {
        if (Result<std::string> text = readTextFile(path); text && isScenarioOf(chart, path, *text)) {
            scenarios.push_back({path, std::move(*text)});
        }
    }
    return scenarios;
}

TestReport runChartTests(const std::shared_ptr<const Program>& program,
                         const std::vector<ScenarioText>& scenarios, const CancelCheck& isCancelled) {
    TestReport report{.charts = {{"", {program, Coverage(program->definition())}}}};
    Coverage& coverage = report.charts.at("").coverage;
    for (const ScenarioText& scenario : scenarios) {
        Simulation simulation(program);
        report.scenarios.push_back(outcomeOfScenario(simulation, scenario, isCancelled));
        coverage.add(simulation.coverage());
    }
    return report;
}

std::string withLinesAmended(std::string_view text, const ScenarioOutcome& outcome) {
    std::vector<std::string> lines = split(text, '\n');
    for (const auto& [number, line] : outcome.amendedLines) {
        lines.at(number - 1) = line;
    }
    return join(lines, "\n");
}

void playToFirstFailure(Session& session, std::span<const Input> inputs, bool showsEnd,
                        const CancelCheck& isCancelled) {
    std::optional<Moment> firstFailure;
    for (auto input = inputs.begin(); input != inputs.end() && !isCancelled(); ++input) {
        session.perform(*input);
        if (input->kind == Input::Kind::Failure && !firstFailure) {
            firstFailure = session.cursor();
        }
    }
    const std::deque<Journal::Entry>& entries = session.journal().entries();
    session.seek(firstFailure.value_or(showsEnd || entries.empty() ? session.end() : entries.front().end));
}

std::unique_ptr<DebugSession> replayScenario(const std::shared_ptr<const Program>& program,
                                             std::string_view text, const CancelCheck& isCancelled) {
    std::vector<Input> inputs;
    Simulation rehearsal(program);
    rehearsal.onInput = [&inputs](const Input& input) { inputs.push_back(input); };
    outcomeOfScenario(rehearsal, {{}, std::string(text)}, isCancelled);

    auto session = std::make_unique<DebugSession>(program);
    playToFirstFailure(*session, inputs, rehearsal.playsARecording(), isCancelled);
    return session;
}

} // namespace statewick::inline analysis

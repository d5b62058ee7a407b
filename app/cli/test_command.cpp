#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/runnable.h"
#include "app/cli/test_results.h"
#include "core/files/read_file.h"
#include "core/project/selection.h"
#include "core/world/world_scenario.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace statewick::cli {
namespace {

struct TestedChart {
    std::string path;
    std::shared_ptr<const Program> program;
    Coverage coverage;
};

/// By canonical path.
using TestedCharts = std::map<std::string, TestedChart>;

void play(LineRunner& runner, const std::string& text, ScenarioResult& result) {
    if (const std::optional<Error> error = runner.runAll(text)) {
        result.failures.push_back(*error);
        result.status = ExitStatus::Unusable;
    } else if (runner.hasFailed()) {
        result.status = ExitStatus::Findings;
    }
}

TestedChart& addChart(TestedCharts& charts, const std::string& path,
                      const std::shared_ptr<const Program>& program) {
    return charts
        .try_emplace(canonicalPath(path), TestedChart{path, program, Coverage(program->definition())})
        .first->second;
}

ScenarioResult testChart(const std::string& path, const std::string& text, const std::string& chartPath,
                         TestedCharts& charts) {
    if (!charts.contains(canonicalPath(chartPath))) {
        Result<MachineFile, NotRunnable> file = loadRunnable(chartPath);
        if (!file) {
            return {path, file.error().status, file.error().errors};
        }
        addChart(charts, chartPath, std::make_shared<Program>(std::move(*file->definition)));
    }
    TestedChart& chart = charts.at(canonicalPath(chartPath));
    ScenarioResult result{path};
    Simulation simulation(chart.program);
    simulation.setReporting({.hasCalls = asksAboutCalls(text), .hasAllFaults = false});
    simulation.setHearsWarnings(true);
    ScenarioRunner runner(simulation, path,
                          {.failed = [&](const Error& failure) { result.failures.push_back(failure); },
                           .warned = printWarning});
    runner.judgeRules();
    play(runner, text, result);
    chart.coverage.add(simulation.coverage());
    return result;
}

ScenarioResult testWorld(const std::string& path, const std::string& text, const std::string& worldPath,
                         int threads, TestedCharts& charts) {
    const auto plan = loadRunnableWorld(worldPath);
    if (!plan) {
        return {path, plan.error().status, plan.error().errors};
    }
    ScenarioResult result{path};
    World world(*plan, {.threads = threads,
                        .keepsCoverage = true,
                        .keepsCalls = true,
                        .timesEveryState = mayAskForElapsed(text)});
    WorldScenarioRunner runner(world, path,
                               {.failed = [&](const Error& failure) { result.failures.push_back(failure); },
                                .warned = printWarning});
    play(runner, text, result);
    for (std::size_t index = 0; index < world.coverage().size(); ++index) {
        const AgentTemplate& used = (*plan)->templates[index];
        addChart(charts, used.path, used.program).coverage.add(world.coverage()[index]);
    }
    return result;
}

ScenarioResult runScenario(const std::string& path, int threads, TestedCharts& charts) {
    const Result<std::string> text = readTextFile(path);
    if (!text) {
        return {path, ExitStatus::Unusable, {text.error()}};
    }
    const std::optional<std::string> named = chartNamedBy(*text);
    if (!named) {
        return {path,
                ExitStatus::Unusable,
                {{"this scenario names no chart; start it with: chart NAME.fsm.json", {}, path}}};
    }
    const std::string subject = pathBeside(path, *named);
    return isWorldFile(subject) ? testWorld(path, *text, subject, threads, charts)
                                : testChart(path, *text, subject, charts);
}

std::string_view verdictOf(const ScenarioResult& result) {
    return result.status == ExitStatus::Fine ? "passed" : "failed";
}

Json coverageOf(const TestedChart& chart) {
    const auto toJson = [](const Coverage::Share& share) {
        return Json::Object{{"covered", share.covered}, {"total", share.total}};
    };
    return Json::Object{{"chart", chart.path},
                        {"states", toJson(chart.coverage.shareOfStates(chart.program->definition()))},
                        {"transitions", toJson(chart.coverage.shareOfTransitions())}};
}

void printSummary(const std::vector<ScenarioResult>& results, const TestedCharts& charts) {
    for (const auto& entry : charts) {
        const Json coverage = coverageOf(entry.second);
        const auto share = [&](const char* key) {
            return fmt::format("{} of {} {}", coverage.find(key)->find("covered")->text(),
                               coverage.find(key)->find("total")->text(), key);
        };
        print(fmt::format("coverage of {}: {}, {}\n", entry.second.path, share("states"),
                          share("transitions")));
    }
    const auto count = [&](std::string_view verdict) {
        return std::ranges::count(results, verdict, verdictOf);
    };
    print(fmt::format("{} passed, {} failed\n", count("passed"), count("failed")));
}

Json resultsToJson(const std::vector<ScenarioResult>& results, const TestedCharts& charts) {
    Json scenarios = Json::Array();
    for (const ScenarioResult& result : results) {
        Json failures = Json::Array();
        for (const Error& failure : result.failures) {
            failures.append(Json::Object{
                {"file", failure.file}, {"line", failure.position.line}, {"message", failure.message}});
        }
        scenarios.append(Json::Object{
            {"file", result.path}, {"result", verdictOf(result)}, {"failures", std::move(failures)}});
    }
    Json coverage = Json::Array();
    for (const auto& entry : charts) {
        coverage.append(coverageOf(entry.second));
    }
    return Json::Object{{"scenarios", std::move(scenarios)}, {"coverage", std::move(coverage)}};
}

OutputFile junitFile(const TestOptions& options, const std::vector<ScenarioResult>& results) {
    std::string xml = toJunit(results);
    FormatMark mark = markOpening(xml, "name=\"statewick\"");
    return {options.junit, std::move(xml), std::move(mark), options.consent, options.paths};
}

} // namespace

ExitStatus testCommand(const TestOptions& options) {
    // After `--junit *.scenario`, the first scenario is not among those to run.
    const bool writesJunit = !options.junit.empty();
    if (const auto refusal = writesJunit ? refuseToWrite(junitFile(options, {})) : std::nullopt) {
        printError(refusal->withForceAdvice());
        if (options.json) {
            printJsonLine(resultsToJson({}, {}));
        }
        return ExitStatus::Unusable;
    }
    ExitStatus status = ExitStatus::Fine;
    std::vector<ScenarioResult> results;
    TestedCharts charts;
    const Result<std::vector<std::string>> scenarios = selectScenarios(options.paths);
    for (const std::string& scenario : scenarios ? *scenarios : std::vector<std::string>()) {
        const ScenarioResult& result = results.emplace_back(runScenario(scenario, options.threads, charts));
        std::ranges::for_each(result.failures, printError);
        if (!options.json) {
            print(fmt::format("{:7}  {}\n", verdictOf(result), scenario));
        }
        status = std::max(status, result.status);
    }
    if (!scenarios) {
        printError(scenarios.error());
        status = ExitStatus::Unusable;
    } else if (results.empty()) {
        printError(
            {"there is no scenario here that can be run; name a *.scenario file, or a folder with some",
             {},
             options.paths.front()});
        status = ExitStatus::Unusable;
    }
    if (options.json) {
        printJsonLine(resultsToJson(results, charts));
    } else {
        printSummary(results, charts);
    }
    if (const auto written = writesJunit ? writeOutput(junitFile(options, results)) : std::string();
        !written) {
        printError(written.error().withForceAdvice());
        status = ExitStatus::Unusable;
    }
    return status;
}

} // namespace statewick::cli

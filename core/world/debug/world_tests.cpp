#include "core/world/debug/world_tests.h"

#include "core/base/phrase.h"
#include "core/scenario/scenario_line.h"
#include "core/world/world_scenario.h"

namespace statewick::inline worlds {
namespace {

/// `applying` may be unset. It gets each failure as an input too, so that a replay shows it.
ScenarioOutcome outcomeInAWorld(World& world, const ScenarioText& scenario, const CancelCheck& isCancelled,
                                const std::function<void(Input)>& applying = {}) {
    ScenarioOutcome outcome{scenario.path};
    world.debugHooks().afterRound = [&isCancelled](int /*turns*/) { return isCancelled(); };
    const auto fail = [&](const Error& failure) {
        if (outcome.addFailure(failure) && applying) {
            applying(Input::failure(phrase("line {}", failure.position.line), failure.message));
        }
    };
    const auto amend = [&](int number, std::string line) { outcome.amendedLines[number] = std::move(line); };
    const auto warn = [&](const Error& warning) { outcome.warnings.push_back(warning); };
    WorldScenarioRunner runner(world, {},
                               {.failed = fail, .amended = amend, .warned = warn, .applying = applying});
    // A world that has abandoned a call can take no other.
    if (const std::optional<Error> error = runner.runAll(scenario.text, isCancelled)) {
        if (applying && !world.hasStarted()) {
            applying(Input::start());
        }
        fail(*error);
    }
    return outcome;
}

} // namespace

TestReport runWorldTests(const std::shared_ptr<const WorldPlan>& plan,
                         const std::vector<ScenarioText>& scenarios, const CancelCheck& isCancelled) {
    TestReport report;
    for (const AgentTemplate& each : plan->templates) {
        report.charts.emplace(each.name, ChartCoverage{each.program, Coverage(each.definition())});
    }
    for (const ScenarioText& scenario : scenarios) {
        World world(
            plan,
            {.keepsCoverage = true, .keepsCalls = true, .timesEveryState = mayAskForElapsed(scenario.text)});
        report.scenarios.push_back(outcomeInAWorld(world, scenario, isCancelled));
        for (std::size_t index = 0; index < plan->templates.size(); ++index) {
            report.charts.at(plan->templates[index].name).coverage.add(world.coverage()[index]);
        }
    }
    return report;
}

std::unique_ptr<WorldSession> replayWorldScenario(const std::shared_ptr<const WorldPlan>& plan,
                                                  std::string_view text, const CancelCheck& isCancelled) {
    std::vector<Input> inputs;
    World rehearsal(plan,
                    {.keepsCalls = true, .timesEveryState = true, .maxAgents = bounds::agentsInTheEditor});
    outcomeInAWorld(rehearsal, {{}, std::string(text)}, isCancelled,
                    [&inputs](Input input) { inputs.push_back(std::move(input)); });
    auto session = std::make_unique<WorldSession>(plan);
    playToFirstFailure(*session, inputs, false, isCancelled);
    return session;
}

} // namespace statewick::inline worlds

#include "core/world/debug/world_tests.h"

#include "core/scenario/scenario_line.h"
#include "core/world/world_scenario.h"

namespace statewick::inline worlds {
namespace {

ScenarioOutcome outcomeInAWorld(const std::shared_ptr<const WorldPlan>& plan, const ScenarioText& scenario,
                                const CancelCheck& isCancelled) {
    ScenarioOutcome outcome{scenario.path};
    World world(plan, {.keepsCalls = true, .timesEveryState = mayAskForElapsed(scenario.text)});
    world.debugHooks().afterRound = [&isCancelled](int /*turns*/) { return isCancelled(); };
    const auto fail = [&](const Error& failure) { outcome.addFailure(failure); };
    const auto amend = [&](int number, std::string line) { outcome.amendedLines[number] = std::move(line); };
    const auto warn = [&](const Error& warning) { outcome.warnings.push_back(warning); };
    WorldScenarioRunner runner(world, {}, {.failed = fail, .amended = amend, .warned = warn});
    // A world that has abandoned a call can take no other.
    if (const std::optional<Error> error = runner.runAll(scenario.text, isCancelled)) {
        fail(*error);
    }
    return outcome;
}

} // namespace

TestReport runWorldTests(const std::shared_ptr<const WorldPlan>& plan,
                         const std::vector<ScenarioText>& scenarios, const CancelCheck& isCancelled) {
    TestReport report;
    for (const ScenarioText& scenario : scenarios) {
        report.scenarios.push_back(outcomeInAWorld(plan, scenario, isCancelled));
    }
    return report;
}

} // namespace statewick::inline worlds

#pragma once

#include "core/scenario/simulation.h"

#include <atomic>

// The scenarios of one chart, run against a version of it that need not be saved.
namespace statewick {

struct ScenarioOutcome {
    std::string path;
    /// Failed expectations, faults, and last a line that cannot be understood.
    std::vector<Error> failures = {};
    /// What it did to the machine, with an Input::failure() wherever it failed. A debugger can replay these.
    std::vector<Input> inputs = {};
};

struct ChartTestReport {
    std::shared_ptr<const Program> program;
    Coverage coverage;
    /// Without their inputs.
    std::vector<ScenarioOutcome> scenarios = {};
};

/// Those that name this chart, among `others` and the files beside it or in a folder `tests` beside it.
std::vector<std::string> scenariosOfChart(const std::string& chartPath, std::vector<std::string> others = {});

/// `isCancelled` may be set from another thread, which ends the run soon and makes its result meaningless.
ScenarioOutcome playScenario(Simulation& simulation, const std::string& path, std::string_view text,
                             const std::atomic<bool>& isCancelled);

ChartTestReport runChartTests(const std::shared_ptr<const Program>& program,
                              const std::vector<std::string>& paths, const std::atomic<bool>& isCancelled);

} // namespace statewick

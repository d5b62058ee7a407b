#pragma once

#include "core/debug/debug_session.h"

// The scenarios of one chart, run against a version of it that need not be saved.
namespace statewick::inline analysis {

struct ScenarioOutcome {
    std::string path;
    /// Failed expectations, faults, and last a line that cannot be understood.
    std::vector<Error> failures = {};
};

struct ChartTestReport {
    std::shared_ptr<const Program> program;
    Coverage coverage;
    std::vector<ScenarioOutcome> scenarios = {};
};

/// The scenarios that name this chart, among `others` and the files beside it or in a folder `tests` there.
std::vector<std::string> scenariosOfChart(const std::string& chartPath, std::vector<std::string> others = {});

/// Polled during the work. True ends it soon, and makes its result meaningless.
using CancelCheck = std::function<bool()>;

ChartTestReport runChartTests(const std::shared_ptr<const Program>& program,
                              const std::vector<std::string>& paths, const CancelCheck& isCancelled);

/// The whole run of a scenario, with a row wherever it failed. The cursor is at the first failure, or else at
/// the first row.
std::unique_ptr<DebugSession> replayScenario(const std::shared_ptr<const Program>& program,
                                             std::string_view text, const CancelCheck& isCancelled);

} // namespace statewick::inline analysis

#pragma once

#include "core/debug/debug_session.h"

#include <map>

// The scenarios of one chart or world, run against a version of it that need not be saved.
namespace statewick::inline analysis {

struct ScenarioText {
    std::string path;
    std::string text;
};

struct ScenarioOutcome {
    std::string path;
    /// Failed expectations, faults, broken rules, and last a line that cannot be understood.
    std::vector<Error> failures = {};
    /// By their numbers, the failed expectations rewritten to say what happened.
    std::map<int, std::string> amendedLines = {};

    /// What it does that no proof covers. It passes all the same.
    std::vector<Error> warnings = {};

    /// Returns false once it has so many that no more are kept.
    bool addFailure(const Error& failure);
};

/// How far the scenarios cover one chart.
struct ChartCoverage {
    std::shared_ptr<const Program> program;
    Coverage coverage;
};

struct TestReport {
    std::vector<ScenarioOutcome> scenarios = {};
    /// By template. A chart that runs alone has the name "".
    std::map<std::string, ChartCoverage> charts = {};
};

/// Whether a scenario at `path` with this text names that chart or world.
bool isScenarioOf(const std::string& chartPath, const std::string& path, std::string_view text);

/// The scenarios that name this chart or world, among `others` and the files beside it or in a folder `tests`
/// there.
std::vector<ScenarioText> scenariosOfChart(const std::string& chartPath,
                                           std::vector<std::string> others = {});

/// Polled during the work. True ends it soon, and makes its result meaningless.
using CancelCheck = std::function<bool()>;

TestReport runChartTests(const std::shared_ptr<const Program>& program,
                         const std::vector<ScenarioText>& scenarios, const CancelCheck& isCancelled);

/// The scenario with the amended lines in place of its own.
std::string withLinesAmended(std::string_view text, const ScenarioOutcome& outcome);

/// Performs the inputs. The cursor is then at the first failure, or else at the end or the first row.
void playToFirstFailure(Session& session, std::span<const Input> inputs, bool showsEnd,
                        const CancelCheck& isCancelled);

/// The whole run of a scenario, with a row wherever it failed. The cursor is at the first failure, or else at
/// the first row, or at the end of a recording.
std::unique_ptr<DebugSession> replayScenario(const std::shared_ptr<const Program>& program,
                                             std::string_view text, const CancelCheck& isCancelled);

} // namespace statewick::inline analysis

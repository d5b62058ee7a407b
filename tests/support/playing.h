#pragma once

#include "core/compile/problem.h"
#include "core/runtime/machine/program.h"

namespace statewick::test {

/// What came of a scenario.
struct Transcript {
    /// The lines of `run --json`.
    std::vector<std::string> printed;
    /// The event log, as `run` prints it.
    std::string log;
    /// Where the run departed from the scenario. A line may expect more in its comment: `# fails: TEXT` a
    /// failure, `# stops: TEXT` the end of the run, `# prints: TEXT` a part of its JSON line, and
    /// `# logs: TEXT` a part of its event log.
    std::vector<std::string> departures;
};

Transcript play(Definition definition, const std::string& scenario);

/// The departures of a scenario on a chart file, and any difference that its export makes.
std::vector<std::string> playChartAndExport(const std::string& chartPath, const std::string& scenario);

/// `line:column code [where] message`
std::string describe(const Problem& problem);

/// Compiles members as chartOf() takes them. Aborts on an error.
std::shared_ptr<const Program> programOf(const std::string& members);

} // namespace statewick::test

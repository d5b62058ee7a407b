#include "tests/support/playing.h"

#include "core/check/machine_file.h"
#include "core/compile/compile.h"
#include "core/runtime/definition/engine_json.h"
#include "core/scenario/scenario_runner.h"
#include "tests/support/charts.h"

#include <QtGlobal>

#include <fmt/format.h>

namespace statewick::test {
namespace {

/// Holds what a line led to against what its comment expects after `marker`.
void judgeLine(const std::string& line, const std::string& marker, const std::string& actual,
               bool mustBeExpected, Transcript& transcript) {
    const std::size_t at = line.find(marker);
    const bool isMet = at == std::string::npos
                           ? actual.empty() || !mustBeExpected
                           : actual.find(line.substr(at + marker.size())) != std::string::npos;
    if (!isMet) {
        transcript.departures.push_back(fmt::format("{} => {}", line, actual));
    }
}

} // namespace

Transcript play(Definition definition, const std::string& scenario) {
    Transcript transcript;
    std::string failures;
    Simulation simulation(std::make_shared<Program>(std::move(definition)),
                          [&](const LogRow& row) { transcript.log += formatRow(row); });
    const auto print = [&](const Simulation::Report& report) {
        transcript.printed.push_back(toText(reportToJson(simulation, report)));
    };
    ScenarioRunner runner(simulation, "", {print, [&](const Error& error) { failures += error.message; }});
    runner.judgeRules();
    for (const std::string& line : split(scenario, '\n')) {
        const std::size_t logged = transcript.log.size();
        const std::optional<Error> stop = runner.runLine(line);
        judgeLine(line, "# fails: ", std::exchange(failures, {}), true, transcript);
        judgeLine(line, "# stops: ", stop ? stop->toString() : "", true, transcript);
        judgeLine(line, "# prints: ", transcript.printed.empty() ? "" : transcript.printed.back(), false,
                  transcript);
        judgeLine(line, "# logs: ", transcript.log.substr(logged), false, transcript);
    }
    runner.finish();
    judgeLine("the end", "# fails: ", failures, true, transcript);
    return transcript;
}

std::vector<std::string> playChartAndExport(const std::string& chartPath, const std::string& scenario) {
    const Result<MachineFile> file = loadMachineFile(chartPath);
    if (!file) {
        return {file.error().toString()};
    }
    const std::optional<Definition>& definition = file->definition;
    if (!definition) {
        return {file->problems.empty() ? "it is a module" : describe(file->problems.front())};
    }
    const std::string exported = writeEngineJson(*definition);
    const Result<Definition> loaded = readEngineJson(exported);
    if (!loaded) {
        return {loaded.error().toString()};
    }
    Transcript ofChart = play(*definition, scenario);
    const Transcript ofExport = play(*loaded, scenario);
    if (ofExport.printed != ofChart.printed || ofExport.log != ofChart.log ||
        ofExport.departures != ofChart.departures) {
        ofChart.departures.emplace_back("the export runs differently");
    }
    if (writeEngineJson(*loaded) != exported) {
        ofChart.departures.emplace_back("the export changes when it is loaded and written again");
    }
    return ofChart.departures;
}

std::string describe(const Problem& problem) {
    return fmt::format("{}:{} {} [{}] {}", problem.position.line, problem.position.column,
                       wordFor(problem.code), problem.where, problem.message);
}

std::shared_ptr<const Program> programOf(const std::string& members) {
    Compilation compilation = compileChart(chartFileOf(members));
    if (compilation.has(Severity::Error)) {
        qFatal("%s", describe(compilation.problems.front()).c_str());
    }
    return std::make_shared<Program>(std::move(compilation.definition));
}

} // namespace statewick::test

#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/runnable.h"
#include "core/base/text.h"
#include "core/files/read_file.h"
#include "core/scenario/log_printer.h"
#include "core/world/world_scenario.h"
#include "core/world/world_text.h"

namespace statewick::cli {
namespace {

constexpr const char* standardInputName = "<stdin>";

/// The next line of standard input with its end; or if it is not plain text, as UTF-16 is not, all the rest.
std::string readChunk() {
    std::string bytes;
    bool splitsAtLines = true;
    for (int byte = std::getchar(); byte != EOF; byte = std::getchar()) {
        bytes += static_cast<char>(byte);
        splitsAtLines = splitsAtLines && byte != 0 && byte < 0xFE;
        if ((byte == '\n' && splitsAtLines) || bytes.size() > bounds::fileBytes) {
            break;
        }
    }
    return bytes;
}

/// Answers each line as it comes, so that a person or a program can play along.
std::optional<Error> runStandardInput(LineRunner& runner) {
    int linesRun = 0;
    for (std::string bytes = readChunk(); !bytes.empty() && flushOutput(); bytes = readChunk()) {
        Result<std::string> text =
            bytes.size() > bounds::fileBytes
                ? Error{"this line is longer than the limit of 64 MiB; give a scenario"}
                : decodeText(bytes);
        if (!text) {
            const Position at = text.error().position;
            return Error{text.error().message, {linesRun + at.line, at.column}, standardInputName};
        }
        if (text->ends_with('\n')) {
            text->pop_back();
        }
        for (const std::string& line : split(*text, '\n')) {
            ++linesRun;
            if (std::optional<Error> error = runner.runLine(line)) {
                return error;
            }
        }
        flushOutput();
    }
    runner.finish();
    return std::nullopt;
}

std::string scenarioNameOf(const RunOptions& options) {
    return options.scenario == "-" ? standardInputName : options.scenario;
}

/// Nothing for standard input, which is read as it comes.
std::optional<Result<std::string>> readScenario(const RunOptions& options) {
    return options.scenario == "-" ? std::nullopt : std::optional(readTextFile(options.scenario));
}

ExitStatus runToTheEnd(LineRunner& runner, const std::optional<Result<std::string>>& text) {
    if (const auto error = !text ? runStandardInput(runner) : *text ? runner.runAll(**text) : text->error()) {
        printError(*error);
        return ExitStatus::Unusable;
    }
    return runner.hasFailed() ? ExitStatus::Findings : ExitStatus::Fine;
}

ExitStatus runChart(const RunOptions& options) {
    Result<MachineFile, NotRunnable> file = loadRunnable(options.chart);
    if (!file) {
        return file.error().report();
    }
    Result<std::shared_ptr<const Program>> program =
        std::make_shared<const Program>(std::move(*file->definition));
    if (!options.variant.empty()) {
        program = (*program)->variant(options.variant);
    }
    if (!program) {
        printError(program.error().in(options.chart));
        return ExitStatus::Unusable;
    }
    LogPrinter log(print);
    const LogRecorder::Sink printRow = [&](LogRow row) {
        options.printsEveryRow ? print(formatRow(row)) : log.add(std::move(row));
    };
    Simulation simulation(*program, options.json ? nullptr : printRow);
    const std::optional<Result<std::string>> text = readScenario(options);
    simulation.setHearsWarnings(true);
    ScenarioRunner::Listener listener{.failed = printError, .warned = printWarning};
    if (options.json) {
        listener.stepped = [&](const Simulation::Report& report) {
            printJsonLine(reportToJson(simulation, report));
        };
    } else {
        listener.stepped = [&log](const Simulation::Report&) { log.finish(); };
        simulation.setReporting(
            {.hasCalls = !text || (*text && asksAboutCalls(**text)), .hasAllFaults = false});
    }
    ScenarioRunner runner(simulation, scenarioNameOf(options), listener);
    runner.judgeRules();
    return runToTheEnd(runner, text);
}

ExitStatus runWorld(const RunOptions& options) {
    if (!options.variant.empty()) {
        printError({"a world has no variants; give each agent its \"variant\" in the world's file",
                    {},
                    options.chart});
        return ExitStatus::Unusable;
    }
    const auto plan = loadRunnableWorld(options.chart);
    if (!plan) {
        return plan.error().report();
    }
    LogPrinter log(print);
    const std::optional<Result<std::string>> text = readScenario(options);
    // Nobody knows what standard input will ask, but a crowd is spared the cost.
    const bool timesEveryState =
        text ? *text && mayAskForElapsed(**text) : (*plan)->agentCount() <= bounds::agentsInTheEditor;
    World::Options worldOptions{
        .threads = options.threads, .keepsCalls = true, .timesEveryState = timesEveryState};
    if (!options.json) {
        worldOptions.log = [&](const AgentRow& each) {
            const std::string_view sender = each.sender ? each.sender->text() : std::string_view();
            options.printsEveryRow ? print(formatRow(each.row, each.agent.text()))
                                   : log.add(each.row, each.agent.text(), sender);
        };
    }
    World world(*plan, worldOptions);
    WorldScenarioRunner::Listener listener{.failed = printError, .warned = printWarning};
    if (options.json) {
        listener.stepped = [&](const std::vector<std::string>& faults) {
            printJsonLine(worldToJson(world, faults));
        };
    } else {
        listener.stepped = [&log](const std::vector<std::string>&) { log.finish(); };
        listener.printed = print;
    }
    WorldScenarioRunner runner(world, scenarioNameOf(options), listener);
    return runToTheEnd(runner, text);
}

} // namespace

ExitStatus runCommand(const RunOptions& options) {
    return isWorldFile(options.chart) ? runWorld(options) : runChart(options);
}

} // namespace statewick::cli

#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/runnable.h"
#include "core/files/read_file.h"
#include "core/runtime/text.h"
#include "core/scenario/scenario_runner.h"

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
std::optional<Error> runStandardInput(ScenarioRunner& runner) {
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

std::optional<Error> runFile(ScenarioRunner& runner, const std::string& path) {
    const Result<std::string> text = readTextFile(path);
    return text ? runner.runAll(*text) : text.error();
}

} // namespace

ExitStatus runCommand(const RunOptions& options) {
    Result<MachineFile, NotRunnable> file = loadRunnable(options.chart);
    if (!file) {
        return file.error().report();
    }
    const LogRecorder::Sink printRow = [](const LogRow& row) { print(formatRow(row)); };
    Simulation simulation(std::make_shared<Program>(std::move(*file->definition)),
                          options.json ? nullptr : printRow);
    ScenarioRunner::Listener listener{.failed = printError};
    if (options.json) {
        listener.stepped = [&](const Simulation::Report& report) {
            printJsonLine(reportToJson(simulation, report));
        };
    }
    const bool readsStandardInput = options.scenario == "-";
    ScenarioRunner runner(simulation, readsStandardInput ? standardInputName : options.scenario, listener);
    if (const auto error =
            readsStandardInput ? runStandardInput(runner) : runFile(runner, options.scenario)) {
        printError(*error);
        return ExitStatus::Unusable;
    }
    return runner.hasFailed() ? ExitStatus::Findings : ExitStatus::Fine;
}

} // namespace statewick::cli

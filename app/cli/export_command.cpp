#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/runnable.h"
#include "core/runtime/engine_json.h"

namespace statewick::cli {

ExitStatus exportCommand(const ExportOptions& options) {
    const bool printsExport = options.output == "-";
    const Result<MachineFile, NotRunnable> file = loadRunnable(options.chart);
    const auto listProblems = [&](Json::Array problems) {
        if (options.json && !printsExport) {
            printJsonLine(Json::Object{{"problems", std::move(problems)}});
        }
    };
    if (!file) {
        listProblems(file.error().problems);
        return file.error().report();
    }
    Json::Array problems;
    for (const Problem& problem : file->problems) {
        problems.push_back(toJson(problem));
        if (problem.severity() == Severity::Warning) {
            printProblem(problem);
        }
    }
    listProblems(std::move(problems));
    if (printsExport) {
        print(writeEngineJson(*file->definition));
    } else if (const std::optional<Error> failure =
                   writeExportFile(*file->definition, options.output, file->sources)) {
        printError(*failure);
        return ExitStatus::Unusable;
    }
    return ExitStatus::Fine;
}

} // namespace statewick::cli

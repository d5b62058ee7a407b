#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/runnable.h"
#include "core/chart/chart_writer.h"
#include "core/files/read_file.h"
#include "core/import/tidied_import.h"
#include "core/layout/auto_layout.h"

#include <fmt/format.h>

namespace statewick::cli {
namespace {

Result<ImportedChart> importFile(const ImportOptions& options) {
    const Result<std::string> text = readTextFile(options.file);
    if (!text) {
        return explainedAsBinary(text.error(), options.file);
    }
    return importChart(*text, options.file, {fromWord<ImportFormat>(options.format), options.machine});
}

std::optional<Error> writeImported(const Chart& chart, const ImportOptions& options) {
    const Chart placed = options.skipsLayout ? chart : withMissingPlaced(chart);
    std::string text = writeChart(placed);
    if (options.output == "-") {
        print(text);
        return std::nullopt;
    }
    if (text.size() > bounds::fileBytes) {
        return Error{"saved, this chart would be larger than the limit of 64 MiB; split it up"}.in(
            options.file);
    }
    const auto written = writeOutput({.path = options.output,
                                      .bytes = std::move(text),
                                      .consent = options.consent,
                                      .inputs = {options.file}});
    return written ? std::nullopt : std::optional(written.error().withForceAdvice());
}

} // namespace

ExitStatus importCommand(const ImportOptions& options) {
    const bool printsReport = options.output != "-";
    const Result<ImportedChart> imported = importFile(options);
    const Chart chart = imported ? tidiedImport(*imported).chart : Chart();
    const std::optional<Error> failure = imported ? writeImported(chart, options) : imported.error();
    if (failure) {
        printError(*failure);
        if (options.json && printsReport) {
            printJsonLine(Json::Object{{"problems", Json::Array{toJson(*failure)}}});
        }
        return ExitStatus::Unusable;
    }
    printLosses(imported->losses, options.file);
    Json::Array problems = lossesToJson(imported->losses, options.file);
    // The chart is written whatever its errors, as the editor is the place to mend them.
    for (const Problem& problem : machineFileOf(*imported, options.file).problems) {
        if (problem.severity() == Severity::Error) {
            printProblem(problem);
            problems.push_back(toJson(problem));
        }
    }
    const std::size_t transitions = chart.transitions->size();
    const std::size_t untidied = imported->chart.transitions->size();
    const std::size_t states = imported->stateCount;
    if (options.json && printsReport) {
        Json report = Json::Object{{"format", wordFor(imported->format)},
                                   {"states", static_cast<int>(states)},
                                   {"transitions", static_cast<int>(transitions)},
                                   {"problems", problems}};
        Json::Array machines;
        for (const auto& [name, line] : imported->machines) {
            machines.emplace_back(Json::Object{{"name", name}, {"line", line}});
        }
        if (!machines.empty()) {
            report.add("machines", std::move(machines));
        }
        printJsonLine(report);
    } else if (printsReport) {
        const std::string tidying =
            untidied == transitions ? "" : fmt::format(" ({} before tidying)", untidied);
        print(fmt::format("{}: {} and {}{} from {}; {}\n", options.output, counted(states, "state"),
                          counted(transitions, "transition"), tidying, wordFor(imported->format),
                          problems.empty() ? "nothing lost"
                                           : counted(problems.size(), "thing") + " to look at"));
    }
    return problems.empty() ? ExitStatus::Fine : ExitStatus::Findings;
}

} // namespace statewick::cli

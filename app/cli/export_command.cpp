#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/platform.h"
#include "app/cli/runnable.h"
#include "core/chart/chart_reader.h"
#include "core/export/exporter.h"
#include "core/export/foreign/foreign_export.h"
#include "core/files/read_file.h"
#include "core/project/export_batch.h"
#include "core/project/selection.h"

#include <fmt/format.h>

namespace statewick::cli {
namespace {

/// What the call asks for; or without `-o`, what the chart and its project remember.
Result<std::vector<ExportRequest>> requestsOf(const ExportOptions& options, const Selected& chart,
                                              const MachineFile& file, ExportBatch& batch) {
    if (options.output.empty()) {
        const bool namesAKind = !options.format.empty() || !options.runtime.empty();
        Result<std::vector<ExportRequest>> targets =
            namesAKind ? std::vector<ExportRequest>() : batch.targetsOf(chart.path, file.exportTarget);
        return targets && targets->empty() && (chart.isNamed || namesAKind)
                   ? Error{"this export has no place to go; name one with -o"}.in(chart.path)
                   : targets;
    }
    if (const std::optional<GameRuntime> runtime = fromWord<GameRuntime>(options.runtime)) {
        if (options.output == "-") {
            return Error{"a runtime is many files; name a folder with -o"}.in(chart.path);
        }
        return std::vector{ExportRequest{*runtime, options.output}};
    }
    return std::vector{
        ExportRequest{fromWord<ExportFormat>(options.format).value_or(ExportFormat::Engine), options.output}};
}

ExportResult printExport(const MachineFile& file, ExportFormat format) {
    const auto text = exportText(*file.definition, format);
    if (!text) {
        return failureFor(text.error(), file.sources.front());
    }
    print(*text);
    return std::string();
}

/// Prints what there is to say, and adds a failure to `problems`.
ExitStatus reportExport(const ExportResult& result, const std::string& chart, Json::Array& problems) {
    if (result) {
        if (!result->empty()) {
            printMessage(Severity::Warning, {*result, {}, chart});
        }
        return ExitStatus::Fine;
    }
    const ExportFailure& failure = result.error();
    for (const Refusal& refusal : failure.refusals) {
        reportUnusable(refusal.withForceAdvice(), problems);
    }
    if (failure.unsupported.empty()) {
        return failure.refusals.empty() ? reportUnusable(failure.error, problems) : ExitStatus::Unusable;
    }
    const std::string& file = failure.error.file;
    for (const UnsupportedFeature& each : failure.unsupported) {
        printError({each.where + ": " + each.message, {}, file});
        problems.push_back(problemJson("unsayable", Severity::Error, each.where, {each.message, {}, file}));
    }
    printMessage(Severity::Hint, {"change these, or export for one of Statewick's runtimes", {}, file});
    return ExitStatus::Findings;
}

/// Prints each loss and caveat at its place in the chart's file, and adds it to `problems`.
void listExportLosses(const ForeignExport& exported, const std::string& path, Json::Array& problems) {
    if (exported.losses.empty() && exported.caveats.empty()) {
        return;
    }
    // An export or another tool's file has no places to point at.
    const Result<ChartFile> chart = readChartFile(path);
    const auto list = [&](const std::vector<ExportLoss>& losses, const char* code, Severity severity) {
        for (const ExportLoss& loss : losses) {
            const Position position = chart ? chart->source->locate({loss.element}) : Position();
            printMessage(severity,
                         {fmt::format("{}: {} [{}]", loss.where, loss.message, code), position, path});
            problems.push_back(problemJson(code, severity, loss.where, {loss.message, position, path}));
        }
    };
    list(exported.losses, "lost", Severity::Warning);
    list(exported.caveats, "caveat", Severity::Hint);
}

ExitStatus exportForAnotherTool(const MachineFile& file, ForeignFormat format, const ExportOptions& options,
                                Json::Array& problems) {
    Result<ForeignExport> exported = exportForeign(*file.definition, format);
    if (!exported) {
        return reportUnusable(exported.error().in(file.sources.front()), problems);
    }
    if (options.output == "-") {
        print(exported->text);
    } else if (reportExport(writeForeignExport(*file.definition, file.sources, options.output,
                                               std::move(exported->text), options.consent),
                            file.sources.front(), problems) != ExitStatus::Fine) {
        return ExitStatus::Unusable;
    }
    listExportLosses(*exported, file.sources.front(), problems);
    return exported->losses.empty() ? ExitStatus::Fine : ExitStatus::Findings;
}

/// Adds the chart to the batch. What goes to standard output or to another tool is written at once.
ExitStatus takeChart(const ExportOptions& options, const Selected& chart, ExportBatch& batch,
                     Json::Array& problems) {
    const Result<MachineFile, NotRunnable> file = loadRunnable(chart.path);
    if (!file) {
        if (file.error().isModule && !(chart.isNamed && options.paths.size() == 1)) {
            return ExitStatus::Fine;
        }
        std::ranges::copy(file.error().problems, std::back_inserter(problems));
        return file.error().report();
    }
    for (const Problem& problem : file->problems) {
        problems.push_back(toJson(problem));
        if (problem.severity() == Severity::Warning && !options.check) {
            printProblem(problem);
        }
    }
    Result<std::vector<ExportRequest>> requests = requestsOf(options, chart, *file, batch);
    if (!requests) {
        return reportUnusable(requests.error(), problems);
    }
    if (const std::optional<ForeignFormat> foreign = fromWord<ForeignFormat>(options.format)) {
        return exportForAnotherTool(*file, *foreign, options, problems);
    }
    ExitStatus status = ExitStatus::Fine;
    for (ExportRequest& request : *requests) {
        request.consent = options.consent;
        const std::optional<ExportFailure> failure =
            options.output == "-" ? std::nullopt : batch.add(*file, request);
        const ExportResult result = options.output == "-"
                                        ? printExport(*file, std::get<ExportFormat>(request.kind))
                                    : failure ? ExportResult(*failure)
                                              : std::string();
        status = std::max(status, reportExport(result, chart.path, problems));
    }
    return status;
}

Result<std::vector<Selected>> chartsToExport(const ExportOptions& options) {
    const std::string& first = options.paths.front();
    const bool isImmediate = options.output == "-" || fromWord<ForeignFormat>(options.format);
    if (options.check && isImmediate) {
        return Error{"--check compares files that a game needs; leave out -o -, and other tools' formats"}.in(
            first);
    }
    if (!options.output.empty() && options.paths.size() == 1 && !isFolder(first)) {
        return std::vector<Selected>{{first, true}};
    }
    if (isImmediate || (!options.output.empty() && options.runtime.empty())) {
        return Error{"-o names one file, which several charts cannot share; name one chart, or a folder with "
                     "--runtime"}
            .in(first);
    }
    for (const std::string& path : options.paths) {
        if (const std::string project = findProjectFile(path); !project.empty() && options.output.empty()) {
            if (const Result<ProjectSettings> settings = readProjectFile(project); !settings) {
                return settings.error();
            }
        }
    }
    return selectWholes(options.paths, false);
}

ExitStatus finishBatch(const ExportOptions& options, ExportBatch& batch, Json::Array& problems) {
    ExitStatus status = ExitStatus::Fine;
    for (const Error& clash : batch.clashes()) {
        status = reportUnusable(clash, problems);
    }
    if (status == ExitStatus::Fine && options.check) {
        for (const Error& stale : batch.findStale()) {
            printError(stale);
            problems.push_back(problemJson("stale", Severity::Error, stale.file, stale));
            status = ExitStatus::Findings;
        }
    } else if (status == ExitStatus::Fine) {
        batch.write([&](const std::string& chart, const ExportResult& result) {
            status = std::max(status, reportExport(result, chart, problems));
        });
    }
    return status;
}

} // namespace

ExitStatus exportCommand(const ExportOptions& options) {
    const bool printsJson = options.json && options.output != "-";
    const Result<std::vector<Selected>> charts = chartsToExport(options);
    if (!charts) {
        return failAsUnusable(charts.error(), printsJson);
    }
    ExitStatus status = ExitStatus::Fine;
    Json::Array problems;
    ExportBatch batch(runtimesFolderFor(programPath()));
    for (const Selected& chart : *charts) {
        status = std::max(status, takeChart(options, chart, batch, problems));
    }
    if (status == ExitStatus::Fine && batch.empty() && options.output.empty()) {
        status = reportUnusable({"no chart here has a place to go; list one under 'exports' in "
                                 "statewick.project.json, or give --runtime and -o",
                                 {},
                                 options.paths.front()},
                                problems);
    }
    status = std::max(status, finishBatch(options, batch, problems));
    if (printsJson) {
        printJsonLine(Json::Object{{"problems", std::move(problems)}});
    }
    return status;
}

} // namespace statewick::cli

#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/program_path.h"
#include "app/cli/runnable.h"
#include "core/chart/chart_reader.h"
#include "core/export/exporter.h"
#include "core/export/foreign/foreign_export.h"

#include <fmt/format.h>

namespace statewick::cli {
namespace {

/// What the call asks for; or without `-o`, what the chart remembers.
Result<ExportRequest> requestOf(const ExportOptions& options, const MachineFile& file) {
    const bool namesAKind = !options.format.empty() || !options.runtime.empty();
    if (options.output.empty()) {
        if (file.exportTarget && !namesAKind) {
            return requestFor(*file.exportTarget, options.chart);
        }
        return Error{"this export has no place to go; name one with -o"}.in(options.chart);
    }
    if (const std::optional<GameRuntime> runtime = fromWord<GameRuntime>(options.runtime)) {
        if (options.output == "-") {
            return Error{"a runtime is many files; name a folder with -o"}.in(options.chart);
        }
        return ExportRequest{*runtime, options.output};
    }
    return ExportRequest{fromWord<ExportFormat>(options.format).value_or(ExportFormat::Engine),
                         options.output};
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
                            options.chart, problems) != ExitStatus::Fine) {
        return ExitStatus::Unusable;
    }
    listExportLosses(*exported, file.sources.front(), problems);
    return exported->losses.empty() ? ExitStatus::Fine : ExitStatus::Findings;
}

} // namespace

ExitStatus exportCommand(const ExportOptions& options) {
    const bool printsExport = options.output == "-";
    const auto listProblems = [&](Json::Array problems) {
        if (options.json && !printsExport) {
            printJsonLine(Json::Object{{"problems", std::move(problems)}});
        }
    };
    const Result<MachineFile, NotRunnable> file = loadRunnable(options.chart);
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
    ExitStatus status = ExitStatus::Fine;
    if (Result<ExportRequest> request = requestOf(options, *file); !request) {
        status = reportUnusable(request.error(), problems);
    } else if (const std::optional<ForeignFormat> foreign = fromWord<ForeignFormat>(options.format)) {
        status = exportForAnotherTool(*file, *foreign, options, problems);
    } else {
        request->consent = options.consent;
        status = reportExport(printsExport ? printExport(*file, std::get<ExportFormat>(request->kind))
                                           : writeExport(*file->definition, file->sources, *request,
                                                         runtimesFolderFor(programPath())),
                              options.chart, problems);
    }
    listProblems(std::move(problems));
    return status;
}

} // namespace statewick::cli

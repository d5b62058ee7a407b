#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/export/csv_text.h"
#include "core/export/strings/string_table.h"
#include "core/expr/suggest.h"
#include "core/files/read_file.h"
#include "core/project/selection.h"

#include <fmt/format.h>

namespace statewick::cli {

namespace {

/// A chart with an error might say more than can be found, so then nothing is written.
ExitStatus collectStrings(const std::string& path, StringCollector& collector, Json::Array& problems) {
    Result<ChartFile> file = readChartFile(path);
    if (!file) {
        return reportUnusable(file.error(), problems);
    }
    Compilation compilation = compileChart(std::move(*file));
    for (const Problem& problem : compilation.problems) {
        if (problem.severity() == Severity::Error) {
            printProblem(problem);
            problems.push_back(toJson(problem));
        }
    }
    if (compilation.has(Severity::Error)) {
        return ExitStatus::Findings;
    }
    collector.add(compilation);
    return ExitStatus::Fine;
}

Result<std::string> tableFor(const std::vector<ChartString>& strings, const std::string& path) {
    for (const ChartString& each : strings) {
        if (shieldedFromFormulas(each.text) != each.text) {
            printWarning(
                {fmt::format("a spreadsheet would run {} as a formula, so its key starts with an apostrophe; "
                             "the Godot node allows for that, and any other translator must",
                             quote(each.text)),
                 {},
                 path});
        }
    }
    const Result<std::string> earlier =
        isStringTable(peekFile(path, 64)) ? readTextFile(path) : std::string();
    const Result<std::string> table = earlier ? writeStringTable(strings, *earlier) : earlier;
    return table ? table : table.error().in(path);
}

std::optional<Error> writeStrings(const std::vector<ChartString>& strings, const StringsOptions& options,
                                  std::vector<std::string> charts) {
    const std::string name = lowerCaseAscii(options.output);
    const bool isTable = name.ends_with(".csv");
    if (!isTable && !name.ends_with(".pot")) {
        return Error{
            "this is neither a .pot nor a .csv; give the file one of those endings", {}, options.output};
    }
    const Result<std::string> text = isTable ? tableFor(strings, options.output) : writePot(strings);
    if (!text) {
        return text.error();
    }
    const auto written = writeOutput(
        {options.output, *text, isTable ? FormatMark(isStringTable) : markOpening(*text, templateNotice),
         options.consent, std::move(charts)});
    return written ? std::nullopt : std::optional(written.error().withForceAdvice());
}

} // namespace

ExitStatus stringsCommand(const StringsOptions& options) {
    ExitStatus status = ExitStatus::Fine;
    Json::Array problems;
    StringCollector collector;
    std::vector<std::string> charts;
    const Result<std::vector<Selected>> selected = selectWholes(options.paths, false);
    status = selected ? status : reportUnusable(selected.error(), problems);
    for (const Selected& chart : selected ? *selected : std::vector<Selected>()) {
        status = std::max(status, collectStrings(charts.emplace_back(chart.path), collector, problems));
    }
    const std::vector<ChartString>& strings = collector.strings();
    if (const std::optional<Error> error =
            status == ExitStatus::Fine ? writeStrings(strings, options, charts) : std::nullopt) {
        status = reportUnusable(*error, problems);
    }
    if (options.json) {
        printJsonLine(
            Json::Object{{"strings", static_cast<std::int64_t>(strings.size())}, {"problems", problems}});
    } else if (status == ExitStatus::Fine) {
        print(fmt::format("{}: {}{}\n", options.output, counted(strings.size(), "text"),
                          strings.empty() ? "; to get some, turn on Translate for a game call's param" : ""));
    }
    return status;
}

} // namespace statewick::cli

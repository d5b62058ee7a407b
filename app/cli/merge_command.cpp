#include "app/cli/console.h"
#include "app/cli/team_commands.h"
#include "core/base/text.h"
#include "core/chart/chart_reader.h"
#include "core/compare/chart_merge.h"
#include "core/files/read_file.h"

namespace statewick::cli {
namespace {

/// Git gives an empty base where both sides have added the file.
Result<ChartFile> readBase(const std::string& path) {
    Result<std::string> text = path == "/dev/null" ? std::string() : readTextFile(path);
    return !text                    ? text.error()
           : trimmed(*text).empty() ? Result<ChartFile>(ChartFile())
                                    : readChart(std::move(*text), path);
}

std::optional<Error> writeMerged(const MergeOptions& options, const ChartFile& ours,
                                 const std::string& text) {
    if (options.output == "-") {
        print(text);
        return std::nullopt;
    }
    if (!options.output.empty() && canonicalPath(options.output) != canonicalPath(options.ours)) {
        // A merge tool is given the conflicted file to write over.
        const Result<std::string> held = readTextFile(options.output);
        const bool isConflicted = held && held->find("\n<<<<<<<") != std::string::npos;
        const auto written = isConflicted ? Result<std::string, Refusal>(std::string())
                                          : writeOutput({.path = options.output,
                                                         .bytes = text,
                                                         .consent = options.consent,
                                                         .inputs = {options.base, options.theirs}});
        const Result<std::string> saved = isConflicted ? saveOver(options.output, text, {}) : std::string();
        return !written ? written.error().withForceAdvice()
               : saved  ? std::nullopt
                        : std::optional(saved.error());
    }
    const Result<std::string> copy = saveOver(options.ours, text, ours.knownVersion());
    if (copy && !copy->empty()) {
        printWarning(
            {"the saved form has no comments, so the original is kept as " + *copy, {}, options.ours});
    }
    return copy ? std::nullopt : std::optional(copy.error());
}

} // namespace

ExitStatus mergeCommand(const MergeOptions& options) {
    const std::string& path = options.path.empty() ? options.ours : options.path;
    const bool printsJson = options.json && options.output != "-";
    const std::array files{readBase(options.base), readChartFile(options.ours),
                           readChartFile(options.theirs)};
    for (const Result<ChartFile>& file : files) {
        if (!file) {
            return failAsUnusable(file.error(), printsJson);
        }
        // Git's copies do not last, and its own merge keeps the comments.
        if (const auto comment = file->source && &file != files.data() && !options.path.empty()
                                     ? file->source->firstComment()
                                     : std::nullopt) {
            return failAsUnusable(
                {"the saved form has no comments, so merging by id would lose these; move them into notes",
                 *comment, path},
                printsJson);
        }
    }
    const ChartMerge merge(files[0]->chart, files[1]->chart, files[2]->chart, path);
    const Result<std::string> text = merge.text();
    if (const std::optional<Error> failure =
            text ? writeMerged(options, *files[1], *text) : text.error().in(path)) {
        return failAsUnusable(*failure, printsJson);
    }
    Json::Array conflicts;
    for (const Conflict& conflict : merge.conflicts()) {
        conflicts.push_back(Json::Object{{"message", conflict.title},
                                         {"ours", Json::strings(conflict.ours)},
                                         {"theirs", Json::strings(conflict.theirs)},
                                         {"ids", Json::strings(conflict.ids)}});
        printError({conflict.title + " [conflict]", {}, path});
    }
    if (!conflicts.empty()) {
        printMessage(Severity::Hint, {"open the chart in Statewick to pick a side",
                                      {},
                                      options.output.empty() ? path : options.output});
    }
    if (printsJson) {
        printJsonLine(Json::Object{{"conflicts", conflicts}});
    }
    return conflicts.empty() ? ExitStatus::Fine : ExitStatus::Findings;
}

} // namespace statewick::cli

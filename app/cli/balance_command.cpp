#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/balance/balance_check.h"
#include "core/balance/balance_report.h"
#include "core/base/text.h"
#include "core/files/write_file.h"

#include <fmt/format.h>

#include <future>

namespace statewick::cli {
namespace {

std::vector<CaseResult> playWithProgress(const std::shared_ptr<const BalancePlan>& plan, int threads) {
    BalanceRuns runs(plan);
    const WorkProgress uncancelled;
    std::future<void> playing = std::async(std::launch::async, [&] { runs.play(threads, uncancelled); });
    while (playing.wait_for(std::chrono::milliseconds(200)) == std::future_status::timeout) {
        printProgress(fmt::format("{} of {} runs, {}%", withThousands(runs.playedCount()),
                                  withThousands(runs.wholeCount()),
                                  100 * runs.playedCount() / runs.wholeCount()));
    }
    printProgress({});
    playing.get();
    std::vector<CaseResult> results;
    while (results.size() < plan->cases.size()) {
        results.push_back(runs.resultOf(results.size()));
    }
    return results;
}

void printCase(const BalancePlan& plan, const BalanceCase& each, const CaseResult& result) {
    std::size_t width = 0;
    for (std::size_t measure = 0; measure < plan.measureCount(); ++measure) {
        width = std::max<std::size_t>(width, codePointCount(plan.nameOfMeasure(measure)));
    }
    const std::string label = each.label();
    printPlain(fmt::format("{}{} run{}", label.empty() ? "" : label + ": ", withThousands(result.runs),
                           result.runs == 1 ? "" : "s"));
    for (std::size_t measure = 0; measure < plan.measureCount(); ++measure) {
        const Summary& summary = result.summaries[measure];
        const auto text = [&](double value) { return measureText(plan, measure, value); };
        const std::string mean =
            fmt::format("{} ({} to {})", text(summary.mean), text(summary.low), text(summary.high));
        printPlain(plan.typeOfMeasure(measure) == Type::Bool
                       ? fmt::format("  {:{}}  {}", plan.nameOfMeasure(measure), width, mean)
                       : fmt::format("  {:{}}  {:30}  median {}; 9 in 10 from {} to {}; all from {} to {}",
                                     plan.nameOfMeasure(measure), width, mean, text(summary.median),
                                     text(summary.p5), text(summary.p95), text(summary.min),
                                     text(summary.max)));
    }
}

OutputFile csvOutput(const BalanceOptions& options, const CheckedBalance& checked, std::string table) {
    const auto isEarlierTable = [](std::string_view head) {
        const std::string_view headings = head.substr(0, head.find('\n'));
        return headings.find("runs,unfinished,faults,time mean,time low,") != std::string_view::npos;
    };
    OutputFile output{options.csv, std::move(table), isEarlierTable, options.consent, checked.cast.sources};
    output.inputs.push_back(options.file);
    return output;
}

} // namespace

ExitStatus balanceCommand(const BalanceOptions& options) {
    const Result<BalanceFile> file = readBalanceFile(options.file);
    if (!file) {
        return failAsUnusable(file.error(), options.json);
    }
    const CheckedBalance checked = checkBalance(*file);
    Json::Array problems;
    for (const Problem& problem : checked.problems) {
        printProblem(problem);
        problems.push_back(toJson(problem));
    }
    if (!checked.plan) {
        if (options.json) {
            printJsonLine(Json::Object{{"problems", std::move(problems)}});
        }
        return ExitStatus::Findings;
    }
    // Before the runs, which may take long.
    if (const std::optional<Refusal> refusal =
            options.csv.empty() ? std::nullopt : refuseToWrite(csvOutput(options, checked, "variant"))) {
        return failAsUnusable(refusal->withForceAdvice(), options.json);
    }
    if (const std::optional<Error> failure = makeFolderFor(options.csv)) {
        return failAsUnusable(*failure, options.json);
    }
    const auto about = [&](const char* key, const std::string& message) {
        return Error{message, positionAt(file->text, (*file)[key].offset()), options.file};
    };
    for (const std::string& sentence : checked.loneNames) {
        printMessage(Severity::Hint, about("game", sentence));
    }
    const BalancePlan& plan = *checked.plan;
    const std::vector<CaseResult> results = playWithProgress(checked.plan, options.threads);
    if (options.json) {
        printJsonLine(balanceJson(plan, results));
    }
    for (std::size_t index = 0; index < results.size() && !options.json; ++index) {
        printCase(plan, plan.cases[index], results[index]);
    }
    ExitStatus status = ExitStatus::Fine;
    for (const Trouble& trouble : troublesOf(plan, results)) {
        printMessage(trouble.isFault ? Severity::Error : Severity::Warning,
                     about(trouble.isFault ? "chart" : "limit", trouble.message));
        status = trouble.isFault ? ExitStatus::Findings : status;
    }
    if (!options.csv.empty()) {
        if (const auto written = writeOutput(csvOutput(options, checked, balanceCsv(plan, results)));
            !written) {
            return failAsUnusable(written.error().withForceAdvice(), false);
        }
    }
    return status;
}

} // namespace statewick::cli

#include "core/balance/balance_check.h"
#include "core/balance/balance_report.h"
#include "core/balance/opened_run.h"
#include "tests/fuzz/readers.h"

namespace statewick::fuzz {

void readAsBalance(const std::string& text) {
    const Result<BalanceFile> file = readBalance(text, samplePath("input.balance.json"));
    if (!file || leavesItsFolder((*file)["chart"].text()) || leavesItsFolder((*file)["game"].text())) {
        return;
    }
    required(readBalance(writeBalance(file->json), file->path), "a saved balance opens");
    const CheckedBalance checked = checkBalance(*file);
    if (!checked.plan) {
        return;
    }
    // A balance may rightly run for long, which only keeps the fuzzer waiting.
    BalancePlan brief = *checked.plan;
    brief.runs = 2;
    brief.cases.resize(1, brief.cases.front());
    brief.cases.front().limit = std::min<std::int64_t>(brief.cases.front().limit, 5000);
    BalanceRuns runs(std::make_shared<const BalancePlan>(brief));
    runs.play(1, WorkProgress());
    const std::array results{runs.resultOf(0)};
    balanceJson(brief, results);
    balanceCsv(brief, results);
    const std::vector<double> opened = openRun(brief, 0, 1, WorkProgress()).measures;
    for (std::size_t measure = 0; measure < opened.size(); ++measure) {
        const Summary& summary = results.front().summaries[measure];
        histogramOf(runs.valuesOf(0, measure, 2), binsFor(summary.min, summary.max, 0), summary);
        require(numberText(opened[measure]) == numberText(runs.valuesOf(0, measure, 2)[1]),
                "an opened run ends as it was counted");
    }
}

} // namespace statewick::fuzz

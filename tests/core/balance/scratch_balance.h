#pragma once

#include "core/balance/balance_check.h"
#include "core/balance/balance_report.h"
#include "tests/support/scratch_files.h"

namespace statewick::test {

/// A balance and its charts in a folder of their own, with the examples. Backticks stand for double quotes.
class ScratchBalance {
public:
    /// `members` are those of a chart's top-level object, without the version.
    explicit ScratchBalance(const std::string& chart = {}, const std::string& game = {});

    void write(const std::string& name, const std::string& text) const;
    /// `members` are the balance's. It gets the chart and the stand-in unless they name a `chart`.
    CheckedBalance check(const std::string& members) const;
    /// Each as `line:column where: message`.
    std::string problems(const std::string& members) const;
    /// Aborts if there are errors.
    std::shared_ptr<const BalancePlan> plan(const std::string& members) const;
    CaseResult play(const std::string& members) const;
    /// The mean of each measure of the first case, with the time first.
    std::vector<double> means(const std::string& members) const;

private:
    QTemporaryDir m_folder;
    bool m_hasGame;
};

std::vector<CaseResult> resultsOfAll(const BalanceRuns& runs);
std::vector<CaseResult> playAll(const std::shared_ptr<const BalancePlan>& plan, int threads = 1);

} // namespace statewick::test

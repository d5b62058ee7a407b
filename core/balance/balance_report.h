#pragma once

#include "core/balance/balance_runs.h"

// The results of a balance, for a person, a script and a spreadsheet. `results` has one for each case.
namespace statewick::inline balancing {

Json balanceJson(const BalancePlan& plan, std::span<const CaseResult> results);
/// A row for each case, under a row of headings, with tabs between the cells.
std::string balanceSheet(const BalancePlan& plan, std::span<const CaseResult> results, char decimalMark);
std::string balanceCsv(const BalancePlan& plan, std::span<const CaseResult> results);

/// "12.3 s", "45.1%" or "7.25"
std::string measureText(const BalancePlan& plan, std::size_t measure, double value);
/// The same for one run, which for a share is "yes" or "no".
std::string runValueText(const BalancePlan& plan, std::size_t measure, double value);
std::string shareText(double share);
/// With about four digits that matter.
std::string numberText(double value);

/// What went wrong in some runs of a case.
struct Trouble {
    std::size_t index;
    /// The first of those runs.
    int run;
    bool isFault;
    std::string message;
};

/// The faults first.
std::vector<Trouble> troublesOf(const BalancePlan& plan, std::span<const CaseResult> results);

} // namespace statewick::inline balancing

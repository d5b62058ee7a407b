#include "core/balance/balance_report.h"

#include "core/base/phrase.h"
#include "core/export/csv_text.h"
#include "core/scenario/log_row.h"
#include "core/tuning/sheet_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace statewick::inline balancing {
namespace {

constexpr std::pair<const char*, double Summary::*> reportedFigures[] = {
    {"mean", &Summary::mean}, {"low", &Summary::low},       {"high", &Summary::high}, {"min", &Summary::min},
    {"p5", &Summary::p5},     {"median", &Summary::median}, {"p95", &Summary::p95},   {"max", &Summary::max}};

/// A whole number has no point.
Json figureJson(double value) {
    return std::abs(value) < 1e15 && value == std::floor(value) ? Json(static_cast<std::int64_t>(value))
                                                                : Json(value);
}

/// In a world, a state's path begins with its template's name.
Json statesJson(const BalanceCase& each, const CaseResult& result) {
    Json states = Json::Object();
    const std::vector<const Definition*> charts = each.charts();
    for (std::size_t chart = 0; chart < charts.size(); ++chart) {
        const std::string prefix = each.setup.world ? each.setup.world->templates[chart].name + '/' : "";
        const Tally& tally = result.tallies[chart];
        for (StateIndex state = rootState + 1; state < charts[chart]->tree.size(); ++state) {
            if (!isHistory(charts[chart]->kindOf(state))) {
                states.add(prefix + charts[chart]->tree.path(state),
                           Json::Object{{"visited", figureJson(tally.visitedShare(state))},
                                        {"timeShare", figureJson(tally.timeShare(state))}});
            }
        }
    }
    return states;
}

SheetCells resultCells(const BalancePlan& plan, std::span<const CaseResult> results, char decimalMark) {
    SheetCells cells{{"variant"}};
    for (const Json::Member& sweep : plan.sweep) {
        cells[0].push_back(shielded(sweep.key));
    }
    cells[0].insert(cells[0].end(), {"runs", "unfinished", "faults"});
    for (std::size_t measure = 0; measure < plan.measureCount(); ++measure) {
        for (const auto& [name, field] : reportedFigures) {
            cells[0].push_back(shielded(plan.nameOfMeasure(measure) + ' ' + name));
        }
    }
    for (std::size_t index = 0; index < results.size(); ++index) {
        const CaseResult& result = results[index];
        std::vector<std::string>& row = cells.emplace_back(1, shielded(plan.cases[index].variant));
        for (const Json::Member& swept : plan.cases[index].setup.values) {
            row.push_back(sheetCellOf(swept.value, decimalMark));
        }
        for (const int count : {result.runs, result.unfinished.count, result.faults.count}) {
            row.push_back(std::to_string(count));
        }
        for (const Summary& summary : result.summaries) {
            for (const auto& [name, field] : reportedFigures) {
                row.push_back(std::isfinite(summary.*field)
                                  ? sheetCellOf(figureJson(summary.*field), decimalMark)
                                  : "");
            }
        }
    }
    return cells;
}

/// Those that some run has started, and that have no timing.
std::vector<std::string> endlessTasksOf(const BalanceCase& each, const CaseResult& result) {
    std::vector<std::string> names;
    for (std::size_t member = 0; member < result.tallies.size(); ++member) {
        const Definition& chart = *each.charts()[member];
        for (StateIndex state = rootState; state < chart.tree.size(); ++state) {
            if (chart.states[state].task && result.tallies[member].visits[state] > 0 &&
                !(*each.joints)[member].tasks[chart.taskOf(state)]) {
                names.push_back(chart.host[chart.taskOf(state)].name);
            }
        }
    }
    return names;
}

} // namespace

Json balanceJson(const BalancePlan& plan, std::span<const CaseResult> results) {
    Json::Array cases;
    for (const CaseResult& result : results) {
        const BalanceCase& each = plan.cases[cases.size()];
        Json::Object measures;
        for (const Summary& summary : result.summaries) {
            Json figures;
            for (const auto& [name, field] : reportedFigures) {
                figures.add(name, figureJson(summary.*field));
            }
            measures.push_back({plan.nameOfMeasure(measures.size()), std::move(figures)});
        }
        cases.emplace_back(Json::Object{{"variant", each.variant.empty() ? Json() : each.variant},
                                        {"values", each.setup.values},
                                        {"runs", result.runs},
                                        {"unfinished", result.unfinished.count},
                                        {"faults", result.faults.count},
                                        {"measures", std::move(measures)},
                                        {"states", statesJson(each, result)}});
    }
    return Json::Object{{"cases", std::move(cases)}};
}

std::string balanceSheet(const BalancePlan& plan, std::span<const CaseResult> results, char decimalMark) {
    return writeSheet(resultCells(plan, results, decimalMark));
}

std::string balanceCsv(const BalancePlan& plan, std::span<const CaseResult> results) {
    return csvText(resultCells(plan, results, '.'), ',');
}

std::string numberText(double value) {
    if (!std::isfinite(value)) {
        return "–";
    }
    const double size = std::abs(value);
    return size >= 1000 && size < 1e15 ? fmt::format("{:.0f}", value) : fmt::format("{:.4g}", value);
}

std::string shareText(double share) {
    if (!std::isfinite(share)) {
        return numberText(share);
    }
    // What sometimes happens must not read as never, or as always.
    if ((share > 0 && share < 0.0005) || (share >= 0.9995 && share < 1)) {
        return share < 0.5 ? "<0.1%" : ">99.9%";
    }
    return fmt::format("{:g}%", std::round(share * 1000) / 10);
}

std::string measureText(const BalancePlan& plan, std::size_t measure, double value) {
    if (measure == 0 && std::isfinite(value)) {
        return phrase("{} s", numberText(value / 1000));
    }
    return plan.typeOfMeasure(measure) == Type::Bool ? shareText(value) : numberText(value);
}

std::string runValueText(const BalancePlan& plan, std::size_t measure, double value) {
    if (plan.typeOfMeasure(measure) == Type::Bool && std::isfinite(value)) {
        return value < 0.5 ? phrase("no") : phrase("yes");
    }
    return measureText(plan, measure, value);
}

std::vector<Trouble> troublesOf(const BalancePlan& plan, std::span<const CaseResult> results) {
    std::vector<Trouble> troubles;
    for (std::size_t index = 0; index < results.size(); ++index) {
        const CaseResult& result = results[index];
        const std::string label = plan.cases[index].label();
        const auto among = [&](const TroubledRuns& some) {
            return (label.empty() ? "" : label + ": ") +
                   phrase("{} of {} runs", withThousands(some.count), withThousands(result.runs));
        };
        if (const TroubledRuns& faults = result.faults; faults.count > 0) {
            troubles.push_back({index, faults.run, true,
                                phrase("{} had a fault; the first, run {}, had this: {}", among(faults),
                                       withThousands(faults.run + 1), faults.message)});
        }
        if (const TroubledRuns& unfinished = result.unfinished; unfinished.count > 0) {
            troubles.push_back(
                {index, unfinished.run, false,
                 phrase("{} had not ended at the limit of {}, and were measured there; raise the "
                        "limit, or end them sooner with 'until'",
                        among(unfinished), formatTime(plan.cases[index].limit))});
        }
    }
    std::set<std::string> endless;
    for (std::size_t index = 0; index < results.size(); ++index) {
        for (const std::string& task : endlessTasksOf(plan.cases[index], results[index])) {
            if (endless.insert(task).second) {
                troubles.push_back(
                    {index, 0, false,
                     phrase("the task {} never ends in these runs; say how long it takes, under 'tasks'",
                            quote(task))});
            }
        }
    }
    std::ranges::stable_sort(troubles, std::greater(), &Trouble::isFault);
    return troubles;
}

} // namespace statewick::inline balancing

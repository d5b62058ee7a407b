#include "core/verify/verifier.h"

#include "core/base/phrase.h"
#include "core/verify/reporter.h"
#include "core/verify/transition_cover.h"

namespace statewick::inline verification {
namespace {

std::vector<std::string> assumptionsAbout(const Definition& definition, const search::ConeOfInfluence& cone) {
    std::vector<std::string> assumptions{phrase("the game's events may come at any moment, and timers fire "
                                                "only in an order that their delays allow")};
    if (definition.pacing == Pacing::Stepped) {
        assumptions.push_back(phrase("at most two of the game's events wait in the queue at once"));
    }
    const auto anyIsRelevant = [](const std::vector<search::Relevance>& list) {
        return std::ranges::any_of(
            list, [](const search::Relevance& relevance) { return static_cast<bool>(relevance); });
    };
    if (anyIsRelevant(cone.queries)) {
        assumptions.push_back(phrase("a query keeps its answer for the length of one event"));
    }
    if (anyIsRelevant(cone.queries) || anyIsRelevant(cone.params)) {
        assumptions.push_back(phrase("params and answers are finite, and keep within their min and max"));
    }
    assumptions.push_back(phrase("the machine runs alone: the game sets no variable, vetoes nothing, and is "
                                 "the sender of its events"));
    if (cone.growsText) {
        assumptions.push_back(phrase("a string that nothing depends on stays below 1 MiB"));
    }
    return assumptions;
}

/// Marks as proven the rules that the search alone decides, which is all but `alwaysPossible`.
void settleRules(const search::BreadthFirstSearch& bfs, Verification& result) {
    for (std::size_t rule = 0; rule < result.rules.size(); ++rule) {
        const RuleKind kind = bfs.definition.rules[rule].kind;
        const bool wasSeen = bfs.ruleStates[rule] != search::noEntry;
        if (kind == RuleKind::Possible
                ? wasSeen
                : kind != RuleKind::AlwaysPossible && !wasSeen && bfs.incompleteBecause.empty()) {
            result.rules[rule] = Proof::Proven;
        }
    }
}

/// Returns whether a violation was seen that did not replay.
bool searchWhole(const std::shared_ptr<const Program>& program, search::Budget& budget, bool wantsCover,
                 Verification& result) {
    search::BreadthFirstSearch bfs(program, budget, false);
    bfs.run();
    result.reasons = bfs.incompleteBecause;
    result.wasCutShort = bfs.wasCutShort;
    result.assumptions = assumptionsAbout(bfs.definition, bfs.generator.cone());
    result.states = bfs.space.size() - 1;
    result.edges = bfs.edges;
    result.depth = std::max<std::int64_t>(bfs.depth, 0);
    search::Reporter reporter(bfs, result);
    reporter.reportSafety();
    reporter.reportLivenessAndWarnings();
    settleRules(bfs, result);
    if (wantsCover) {
        search::writeTransitionCover(bfs, result);
    }
    return reporter.hasFailedReplay();
}

} // namespace

Verification verifyChart(const std::shared_ptr<const Program>& program, const SearchLimits& limits,
                         bool wantsCover) {
    Verification result{.rules = std::vector(program->definition().rules.size(), Proof::Unproven)};
    const auto isViolated = [&] { return std::ranges::any_of(result.findings, &Finding::isViolation); };
    search::Budget budget(limits);
    try {
        if (searchWhole(program, budget, wantsCover, result) && !isViolated() &&
            !program->definition().host.empty()) {
            // A longer trace may replay where the shortest needs an answer to change within one call.
            search::BreadthFirstSearch bfs(program, budget, true);
            bfs.run();
            search::Reporter(bfs, result).reportSafety();
        }
    } catch (const std::bad_alloc&) {
        result.reasons.push_back(phrase("the search ran out of memory; give it a lower limit"));
    }
    std::ranges::stable_sort(result.findings, {}, &Finding::code);
    result.reasons.erase(std::unique(result.reasons.begin(), result.reasons.end()), result.reasons.end());
    for (const Finding& finding : result.findings) {
        if (finding.rule >= 0) {
            result.rules[finding.rule] = Proof::Violated;
        }
    }
    result.verdict = isViolated()             ? Proof::Violated
                     : result.reasons.empty() ? Proof::Proven
                                              : Proof::Unproven;
    return result;
}

} // namespace statewick::inline verification

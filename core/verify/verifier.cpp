#include "core/verify/verifier.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/verify/reporter.h"
#include "core/verify/transition_cover.h"
#include "core/verify/variant_results.h"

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
    std::vector<std::string> inputs;
    for (const Definition::Field& variable : definition.variables) {
        if (variable.input != InputKind::None) {
            inputs.push_back(variable.input == InputKind::Start ? phrase("{} at the start", variable.name)
                                                                : variable.name);
        }
    }
    assumptions.push_back(inputs.empty() ? phrase("the machine runs alone: the game sets no variable, vetoes "
                                                  "nothing, and is the sender of its events")
                                         : phrase("the machine runs alone: the game sets only its inputs "
                                                  "({}), vetoes nothing, and is the sender of its events",
                                                  join(inputs, ", ")));
    if (std::ranges::any_of(definition.host, &Definition::HostFunction::isTask)) {
        assumptions.push_back(phrase(
            "a task ends between two calls or inside the call that starts it, and fails only if it may"));
    }
    if (cone.growsText) {
        assumptions.push_back(phrase("a string that nothing depends on stays below 1 MiB"));
    }
    return assumptions;
}

/// Returns whether a violation was seen that did not replay.
bool searchWhole(const std::shared_ptr<const Program>& program, search::Budget& budget,
                 std::vector<bool>* isCovered, Verification& result) {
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
    reporter.settleRules();
    if (isCovered) {
        search::writeTransitionCover(bfs, *isCovered, result);
    }
    return reporter.hasFailedReplay();
}

/// Leaves the variants aside.
Verification verifyAlone(const std::shared_ptr<const Program>& program, const SearchLimits& limits,
                         std::vector<bool>* isCovered) {
    Verification result{.rules = std::vector(program->definition().rules.size(), Proof::Unproven)};
    const auto isViolated = [&] { return std::ranges::any_of(result.findings, &Finding::isViolation); };
    search::Budget budget(limits);
    try {
        if (searchWhole(program, budget, isCovered, result) && !isViolated() &&
            !program->definition().host.empty()) {
            // A longer trace may replay where the shortest needs an answer to change within one call.
            search::BreadthFirstSearch bfs(program, budget, true);
            bfs.run();
            search::Reporter(bfs, result).reportSafety();
        }
    } catch (const std::bad_alloc&) {
        result.reasons.push_back(phrase("the search ran out of memory; give it a lower limit"));
    }
    result.reasons.erase(std::unique(result.reasons.begin(), result.reasons.end()), result.reasons.end());
    for (const Finding& finding : result.findings) {
        if (finding.rule >= 0) {
            result.rules[finding.rule] = Proof::Violated;
        }
    }
    return result;
}

} // namespace

std::string nameOfRule(const Definition& definition, int rule) {
    const StateIndex scope = definition.rules[rule].scope;
    const auto number =
        std::ranges::count(std::span(definition.rules).first(static_cast<std::size_t>(rule) + 1), scope,
                           &Definition::Rule::scope);
    return scope == rootState ? phrase("rule {}", number)
                              : phrase("rule {} of {}", number, definition.tree.path(scope));
}

Verification verifyChart(const std::shared_ptr<const Program>& program, const SearchLimits& limits,
                         bool wantsCover) {
    const Definition& definition = program->definition();
    std::vector<bool> isCovered(definition.transitions.size());
    Verification result;
    SearchLimits share = limits;
    share.seconds /= static_cast<double>(1 + definition.variants.size());
    bool isCancelled = false;
    if (limits.mayGoOn) {
        share.mayGoOn = [&](std::int64_t states) {
            isCancelled = isCancelled || !limits.mayGoOn(result.states + states);
            return !isCancelled;
        };
    }
    result = verifyAlone(program, share, wantsCover ? &isCovered : nullptr);
    if (!program->variantName().empty()) {
        for (Finding& finding : result.findings) {
            nameVariant(finding, program->variantName());
        }
    }
    for (const Definition::Variant& variant : definition.variants) {
        addVariant(result,
                   verifyAlone(*program->variant(variant.name), share, wantsCover ? &isCovered : nullptr),
                   variant.name);
    }
    std::erase_if(result.uncovered, [&](int transition) { return isCovered[transition]; });
    std::ranges::stable_sort(result.findings, {}, &Finding::code);
    result.verdict = std::ranges::any_of(result.findings, &Finding::isViolation) ? Proof::Violated
                     : result.reasons.empty()                                    ? Proof::Proven
                                                                                 : Proof::Unproven;
    return result;
}

} // namespace statewick::inline verification

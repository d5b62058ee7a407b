#include "editor/verifier/verified_chart.h"

#include <algorithm>

namespace statewick {

VerifiedChart VerifiedChart::withAllOpen(LiveCheck::Outcome compilation) {
    VerifiedChart verified{.compilation = std::move(compilation), .result = {.wasCutShort = true}};
    verified.result.rules.assign(verified.compilation->definition.rules.size(), Proof::Unproven);
    return verified;
}

void VerifiedChart::addFindings(std::span<const Finding> findings) {
    const auto subject = [](const Finding& finding) {
        return std::tie(finding.code, finding.where, finding.event, finding.variant);
    };
    for (const Finding& finding : findings) {
        if (std::ranges::count(result.findings, subject(finding), subject) > 0) {
            continue;
        }
        result.findings.push_back(finding);
        if (finding.isViolation()) {
            result.verdict = Proof::Violated;
        }
        if (finding.code == FindingCode::Stuck) {
            result.neverStuck = Proof::Violated;
        } else if (finding.code == FindingCode::Rule) {
            result.rules[finding.rule] = Proof::Violated;
        }
    }
    std::ranges::stable_sort(result.findings, {}, &Finding::code);
}

void VerifiedChart::keepSettled(const Verification& earlier) {
    if (!result.wasCutShort) {
        return;
    }
    const auto settle = [](Proof& proof, Proof known) { proof = proof == Proof::Unproven ? known : proof; };
    settle(result.verdict, earlier.verdict);
    settle(result.neverStuck, earlier.neverStuck);
    for (std::size_t rule = 0; rule < result.rules.size(); ++rule) {
        settle(result.rules[rule], earlier.rules[rule]);
    }
    if (!earlier.wasCutShort) {
        result.reasons = earlier.reasons;
        result.assumptions = earlier.assumptions;
        result.wasCutShort = false;
    }
    addFindings(earlier.findings);
}

void VerifiedChart::dropGuardGaps() {
    hasGuardGaps = false;
    std::erase_if(result.findings,
                  [](const Finding& finding) { return finding.code == FindingCode::GuardGap; });
}

} // namespace statewick

#include "core/verify/verifier.h"

#include "core/base/phrase.h"
#include "core/verify/inquiry.h"
#include "core/verify/variant_results.h"

namespace statewick::inline verification {

Proof worseOf(Proof first, Proof second) {
    return first == Proof::Violated || second == Proof::Proven ? first : second;
}

std::string nameOfRule(const Definition& definition, int rule) {
    const StateIndex scope = definition.rules[rule].scope;
    const auto number =
        std::ranges::count(std::span(definition.rules).first(static_cast<std::size_t>(rule) + 1), scope,
                           &Definition::Rule::scope);
    return scope == rootState ? phrase("rule {}", number)
                              : phrase("rule {} of {}", number, definition.tree.path(scope));
}

Verification verifyChart(const std::shared_ptr<const Program>& program, const SearchLimits& limits,
                         const VerifyRequest& options) {
    const Definition& definition = program->definition();
    std::vector<bool> isCovered(definition.transitions.size());
    Verification result;
    SearchLimits share = limits;
    bool isCancelled = false;
    if (limits.mayGoOn) {
        share.mayGoOn = [&](std::int64_t states) {
            isCancelled = isCancelled || !limits.mayGoOn(result.states + states);
            return !isCancelled;
        };
    }
    const search::Budget clock({});
    std::size_t left = 1 + definition.variants.size();
    const auto verifyAlone = [&](const std::shared_ptr<const Program>& variant) {
        VerifyRequest own = options;
        own.found = [&](Finding finding) {
            const auto isKnown = [&](const Finding& other) {
                return other.code == finding.code && other.where == finding.where && other.variant.empty();
            };
            if (options.found && std::ranges::none_of(result.findings, isKnown)) {
                nameVariant(finding, variant->variantName());
                options.found(finding);
            }
        };
        // What one does not use is left to the others.
        share.seconds = definition.variants.empty() ? limits.seconds
                                                    : std::max(0.0, limits.seconds - clock.secondsGone()) /
                                                          static_cast<double>(left--);
        return search::Inquiry(variant, share, own, options.wantsCover ? &isCovered : nullptr).run();
    };
    result = verifyAlone(program);
    for (Finding& finding : result.findings) {
        nameVariant(finding, program->variantName());
    }
    for (const Definition::Variant& variant : definition.variants) {
        addVariant(result, verifyAlone(*program->variant(variant.name)), variant.name);
    }
    std::erase_if(result.uncovered, [&](int transition) { return isCovered[transition]; });
    std::ranges::stable_sort(result.findings, {}, &Finding::code);
    result.verdict = std::ranges::any_of(result.findings, &Finding::isViolation) ? Proof::Violated
                     : result.reasons.empty()                                    ? Proof::Proven
                                                                                 : Proof::Unproven;
    return result;
}

} // namespace statewick::inline verification

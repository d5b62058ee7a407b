#include "core/verify/variant_results.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>
#include <set>

namespace statewick::inline verification {
namespace {

std::string saidOfVariant(const std::string& variant, const std::string& sentence) {
    return phrase("in the variant {}, {}", quote(variant), sentence);
}

bool isAboutAllGames(const Finding& finding) {
    return finding.code == FindingCode::NeverActive || finding.code == FindingCode::NeverTaken;
}

/// What tells one finding from another, whatever values its message shows.
using FindingSubject = std::tuple<FindingCode, std::string, int, int>;

FindingSubject subjectOf(const Finding& finding) {
    return {finding.code, finding.where, finding.transition, finding.event};
}

void addFindings(std::vector<Finding>& whole, std::vector<Finding> part, const std::string& variant) {
    std::set<FindingSubject> inPart;
    std::ranges::transform(part, std::inserter(inPart, inPart.end()), subjectOf);
    // A state that only one variant enters is there for that variant.
    std::erase_if(whole, [&](const Finding& finding) {
        return isAboutAllGames(finding) && !inPart.contains(subjectOf(finding));
    });
    std::set<FindingSubject> known;
    for (const Finding& finding : whole) {
        if (finding.variant.empty() || !finding.isViolation()) {
            known.insert(subjectOf(finding));
        }
    }
    for (Finding& finding : part) {
        if (!isAboutAllGames(finding) && !known.contains(subjectOf(finding))) {
            nameVariant(finding, variant);
            whole.push_back(std::move(finding));
        }
    }
}

template <class Item>
void addMissing(std::vector<Item>& whole, const std::vector<Item>& part) {
    for (const Item& item : part) {
        if (std::ranges::count(whole, item) == 0) {
            whole.push_back(item);
        }
    }
}

} // namespace

void nameVariant(Finding& finding, const std::string& variant) {
    finding.variant = variant;
    finding.message = variant.empty() ? finding.message : saidOfVariant(variant, finding.message);
}

void addVariant(Verification& whole, Verification part, const std::string& variant) {
    addFindings(whole.findings, std::move(part.findings), variant);
    for (const std::string& reason : part.reasons) {
        if (std::ranges::count(whole.reasons, reason) == 0) {
            whole.reasons.push_back(saidOfVariant(variant, reason));
        }
    }
    for (std::size_t rule = 0; rule < whole.rules.size(); ++rule) {
        whole.rules[rule] = worseOf(whole.rules[rule], part.rules[rule]);
    }
    whole.neverStuck = worseOf(whole.neverStuck, part.neverStuck);
    addMissing(whole.assumptions, part.assumptions);
    addMissing(whole.uncovered, part.uncovered);
    whole.cover.insert(whole.cover.end(), part.cover.begin(), part.cover.end());
    whole.wasCutShort |= part.wasCutShort;
    whole.states += part.states;
    whole.edges += part.edges;
    whole.depth = std::max(whole.depth, part.depth);
}

} // namespace statewick::inline verification

#include "core/expr/suggest.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>
#include <numeric>

namespace statewick::inline charts {
namespace {

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> beforeLast(to.size() + 1);
    std::vector<std::size_t> last(to.size() + 1);
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= from.size(); ++i) {
        beforeLast.swap(last);
        last.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const std::size_t replacement = from[i - 1] == to[j - 1] ? 0 : 1;
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + replacement});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                row[j] = std::min(row[j], beforeLast[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

Suggestion::Suggestion(std::string_view misspelt)
    : m_misspelt(lowerCaseAscii(misspelt)),
      m_distanceToBeat(std::min<std::size_t>(misspelt.size(), 2 + misspelt.size() / 4)) {}

bool Suggestion::consider(std::string_view candidate) {
    constexpr std::size_t longestWorthComparing = 80;
    const std::size_t longer = std::max(candidate.size(), m_misspelt.size());
    const std::size_t shorter = std::min(candidate.size(), m_misspelt.size());
    if (longer > longestWorthComparing || longer - shorter >= m_distanceToBeat) {
        return false;
    }
    const std::size_t distance = editDistance(m_misspelt, lowerCaseAscii(candidate));
    if (distance >= m_distanceToBeat) {
        return false;
    }
    m_distanceToBeat = distance;
    m_nearest = candidate;
    return true;
}

std::string Suggestion::advice(std::string_view otherwise) const {
    return m_nearest.empty() ? std::string(otherwise) : phrase("did you mean {}?", quote(m_nearest));
}

StateIndex nearestState(const StateTree& tree, std::string_view reference) {
    Suggestion suggestion(reference.substr(reference.rfind('/') + 1));
    StateIndex nearest = noState;
    for (StateIndex state = 1; state < tree.size(); ++state) {
        nearest = suggestion.consider(tree.name(state)) ? state : nearest;
    }
    return nearest;
}

std::string lowerCaseAscii(std::string_view text) {
    std::string lower(text);
    for (char& byte : lower) {
        if (byte >= 'A' && byte <= 'Z') {
            byte = static_cast<char>(byte - 'A' + 'a');
        }
    }
    return lower;
}

} // namespace statewick::inline charts

#pragma once

#include "core/runtime/definition/state_tree.h"

#include <string>
#include <string_view>

namespace statewick::inline charts {

/// Finds, among the names offered, the one that a misspelt name was most likely meant to be.
class Suggestion {
public:
    explicit Suggestion(std::string_view misspelt);

    /// Returns whether it is the nearest so far.
    bool consider(std::string_view candidate);

    /// Empty if none was near enough.
    const std::string& nearest() const { return m_nearest; }

    /// Returns "did you mean 'x'?", or `otherwise` if no name was near enough.
    std::string advice(std::string_view otherwise) const;

private:
    std::string m_misspelt;
    std::string m_nearest;
    std::size_t m_distanceToBeat;
};

/// The state whose name is nearest to the last name in `reference`, or noState.
StateIndex nearestState(const StateTree& tree, std::string_view reference);

std::string lowerCaseAscii(std::string_view text);

} // namespace statewick::inline charts

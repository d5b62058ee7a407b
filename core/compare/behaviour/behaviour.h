#pragma once

#include "core/runtime/machine/program.h"
#include "core/search/search_limits.h"

namespace statewick::inline comparing {

/// Whether a game could tell two versions of a machine apart by their replies, calls and messages.
struct BehaviourVerdict {
    enum class Kind : std::uint8_t { Same, Different, Unknown };

    Kind kind = Kind::Unknown;
    /// What differs, or why it cannot tell.
    std::string message = {};
    /// One game, in the words of each version and with what that version does at its end. With Unknown it is
    /// a game in which only the active states differ, if one was found.
    std::string oldScenario = {};
    std::string newScenario = {};
    /// The names that the game has to follow.
    std::vector<std::string> renames = {};
};

constexpr auto spellingOf(BehaviourVerdict::Kind /*any*/) {
    return std::array{"same", "different", "unknown"};
}

/// Same is proven from how the two are built, and Different by a game that has been played. Variants count
/// too.
BehaviourVerdict compareBehaviour(const std::shared_ptr<const Program>& before,
                                  const std::shared_ptr<const Program>& after,
                                  const SearchLimits& limits = {});

/// The proof alone.
bool areBuiltAlike(const std::shared_ptr<const Program>& before, const std::shared_ptr<const Program>& after);

} // namespace statewick::inline comparing

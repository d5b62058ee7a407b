#pragma once

#include "core/chart/chart.h"
#include "core/chart/place.h"

namespace statewick::inline comparing {

/// One way in which two versions of a chart differ.
struct Difference {
    enum class Kind : std::uint8_t { Added, Removed, Renamed, Moved, Changed };

    Kind kind = Kind::Changed;
    /// "state", "transition", "variable" and so on, in English.
    std::string what;
    /// Where each version has it, if it does.
    std::optional<Place> before = {};
    std::optional<Place> after = {};
    /// The key of the file that has changed, or "parent", "order" or "layout".
    std::string key = {};
    std::string oldValue = {};
    std::string newValue = {};
    std::string sentence = {};
    /// Whether it is one of layout or notes.
    bool isCosmetic = false;
};

constexpr auto spellingOf(Difference::Kind /*any*/) {
    return std::array{"added", "removed", "renamed", "moved", "changed"};
}

/// Matches elements by id. What only follows from a rename or a move, such as a longer path, is left out.
std::vector<Difference> listDifferences(const Chart& before, const Chart& after);

} // namespace statewick::inline comparing

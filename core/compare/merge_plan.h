#pragma once

#include "core/compare/alignment.h"

namespace statewick::inline comparing {

/// A version that takes part in a merge. Both is not one: it stands for the changes of both sides together.
enum class Side : std::uint8_t { Base, Ours, Theirs, Both };

constexpr auto spellingOf(Side /*any*/) {
    return std::array{"base", "ours", "theirs", "both"};
}

/// The smallest thing that one side or both have done.
struct SideEdit {
    enum class Kind : std::uint8_t {
        Presence, ///< the element was added or deleted
        Cell,
        Parent,
        Order, ///< of the list called `name`
    };

    Kind kind;
    int row;
    std::string name = {};
    bool isOurs = false;
    bool isTheirs = false;
    /// Whether the two sides cannot both have their way.
    bool clashes = false;
    /// A cell that has the changes of both, as when each adds a source.
    std::optional<Cell> joint = {};
};

/// All that the two sides have done to the base, and the chart that any choice among it gives.
class MergePlan {
public:
    MergePlan(const Chart& base, const Chart& ours, const Chart& theirs);

    const Alignment& alignment() const { return m_alignment; }
    const std::vector<SideEdit>& edits() const { return m_edits; }
    const Record* record(Side side, int row) const {
        return m_alignment.record(static_cast<std::size_t>(side), row);
    }
    /// The edit that adds or deletes an element, or -1.
    int presenceOf(int row) const { return m_presences[row]; }
    /// The elements that the edit needs on that side: its owner, and the states that it names. In the base,
    /// also the deleted declarations that it seems to name.
    Sequence needsOf(const SideEdit& edit, Side side) const;

    /// `picks` has a side for each edit. Where Both clash, ours wins.
    const Record* pickedRecord(int row, std::span<const Side> picks) const;
    int pickedParent(int row, std::span<const Side> picks) const;
    /// With `freesNames`, a state that would have a sibling's name gets a number.
    Result<Chart> chartFor(std::span<const Side> picks, bool freesNames) const;

private:
    void findPresence(int row);
    void findCells(int row);
    void findOrders();
    Side sideFor(int edit, std::span<const Side> picks) const;
    Record mergedRecord(int row, std::span<const Side> picks) const;
    Sequence orderOf(const Alignment::List& list, const Sequence& members, std::span<const Side> picks) const;

    Alignment m_alignment;
    std::array<std::map<Alignment::List, Sequence>, 3> m_lists;
    std::vector<SideEdit> m_edits;
    std::vector<int> m_presences;
    /// The rows of the declarations that a side has deleted.
    Sequence m_deleted;
    /// By row, the edits to its cells, its parent and its lists.
    std::vector<std::vector<int>> m_editsOfRows;
};

} // namespace statewick::inline comparing

#pragma once

#include <cstdint>
#include <vector>

namespace statewick::abstraction {

/// A bit for each measure that cannot fall for ever: a variable on its way down or up within a cell, or the
/// time that a timer has left.
using Measures = std::uint64_t;

/// Who decides at a fork of a move.
enum class Decider : std::uint8_t {
    Game,
    Dice,
    Unknown, ///< it is decided by what the abstraction has left out, so every way must be allowed for
    Nobody,  ///< this is a leaf
};

/// One entry of a tree, which is stored with each fork before its branches.
struct Branch {
    static constexpr std::uint32_t nowhere = UINT32_MAX;

    Decider decider = Decider::Nobody;
    /// The first entry that is not below this one.
    std::uint32_t end = 0;
    // Of a leaf.
    std::uint32_t target = nowhere;
    std::uint32_t label = 0;
    /// The measures that surely fall, and those that may rise.
    Measures falls = 0;
    Measures rises = 0;
};

/// Has a move run again and again, with each combination of choices, and writes down their tree.
class ChoiceTree {
public:
    std::size_t choose(Decider decider, std::size_t count) {
        if (count <= 1) {
            return 0;
        }
        if (m_made == m_open.size()) {
            m_open.push_back({0, count, branches.size()});
            branches.push_back({decider});
        }
        return m_open[m_made++].chosen;
    }

    /// Ends a run. Returns whether another combination is left.
    bool close(Branch leaf) {
        leaf.end = static_cast<std::uint32_t>(branches.size() + 1);
        branches.push_back(leaf);
        m_made = 0;
        while (!m_open.empty() && ++m_open.back().chosen == m_open.back().count) {
            branches[m_open.back().branch].end = leaf.end;
            m_open.pop_back();
        }
        return !m_open.empty();
    }

    std::vector<Branch> branches;

private:
    struct Fork {
        std::size_t chosen;
        std::size_t count;
        std::size_t branch;
    };

    std::vector<Fork> m_open;
    std::size_t m_made = 0;
};

} // namespace statewick::abstraction

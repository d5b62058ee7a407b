#pragma once

#include "core/drawing/drawing.h"

namespace statewick::inline drawings {

/// Decides what is in sight: the inside of one state, called the page, less what is in collapsed states.
class Folding {
public:
    Folding(const ChartIndex& index, StateIndex page);

    StateIndex page() const { return m_page; }
    bool isCollapsed(StateIndex state) const { return m_isCollapsed[state]; }

    /// Moves each end that is out of sight to the collapsed state that holds it, or to a pill if it is not on
    /// the page. False, with nothing changed, if none of the transition is in sight.
    bool bringIntoSight(Connection& connection) const;

    /// Call it last: what is hidden is arranged like the rest, so that it has its place when it is shown.
    void hideWhatIsOutOfSight(Drawing& drawing) const;

private:
    bool isInSight(StateIndex state) const { return m_standIns[state] == state; }
    bool showsInsideOf(StateIndex state) const {
        return state == m_page || (isInSight(state) && !isCollapsed(state));
    }
    /// Returns the names of those that are not on the page, which are removed with their priorities.
    std::string moveEnds(std::vector<StateIndex>& ends, std::vector<int>& priorities) const;

    const StateTree& m_tree;
    StateIndex m_page;
    /// For each state, the one in sight that is it or holds it; noState off the page.
    std::vector<StateIndex> m_standIns;
    std::vector<bool> m_isCollapsed;
    bool m_hidesAnything;
};

} // namespace statewick::inline drawings

#pragma once

#include "core/drawing/drawing.h"

namespace statewick::inline drawings {

/// A drawing while something in it is dragged. Only that changes, with the edges that it has or covers:
/// containers keep their size, and states do not make way. So a step costs little, however large the chart
/// is.
class DragPreview {
public:
    /// `before` is the drawing of `index`. Both must outlive this.
    DragPreview(const ChartIndex& index, const Drawing& before);

    const Drawing& drawing() const { return m_shown; }

    /// Shows the states, labels, bends and notes in `changed` where `layout` puts them, and all else as it
    /// was before. Returns the area that looks different from the last step.
    Rect show(const Placements& layout, const std::unordered_set<Id>& changed);

private:
    void restore();
    void moveStates(const Placements& layout, const std::unordered_set<Id>& changed);
    void moveNotes(const Placements& layout, const std::unordered_set<Id>& changed);
    Point shiftOf(StateIndex state) const {
        return m_shown.states[state].origin - m_before.states[state].origin;
    }
    bool isTouched(StateIndex state) const { return m_shown.states[state].isCarried; }
    /// The transitions that are in `changed` or have an end that has moved, sorted.
    std::vector<int> transitionsToRedraw(const std::unordered_set<Id>& changed) const;
    /// By how much all the ends of a transition have moved, if they have kept their places among each other.
    std::optional<Point> commonShift(const Connection& connection) const;
    /// Adds the transitions that run through `box`, which lies in `level`, to those that are routed again.
    void liftWhatCrosses(const Rect& box, StateIndex level, std::vector<int>& lifted);
    void moveRows(int transition);
    void placeLabel(int transition, const Placement* placement, bool findsRoom);
    Rect touchedArea() const;

    const ChartIndex& m_index;
    const Drawing& m_before;
    Drawing m_shown;
    std::vector<StateIndex> m_touchedStates;
    std::vector<int> m_touchedTransitions;
    /// For each transition, whether its label is about to be given a new place.
    std::vector<bool> m_isLifted;
};

} // namespace statewick::inline drawings

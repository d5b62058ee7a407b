#include "core/drawing/edits/adding_edits.h"

#include "core/chart/edits/state_edits.h"
#include "core/drawing/contents.h"
#include "core/drawing/edits/layout_edits.h"
#include "core/drawing/metrics.h"
#include "core/drawing/rect_index.h"

#include <algorithm>

namespace statewick::inline drawings {
namespace {

constexpr int spotSearchRadius = 480;
constexpr int spotSearchStep = 12;

/// The nearest first.
const std::vector<Point>& shiftsToTry() {
    static const std::vector<Point> shifts = [] {
        std::vector<Point> all;
        for (int down = -spotSearchRadius; down <= spotSearchRadius; down += spotSearchStep) {
            for (int right = -spotSearchRadius; right <= spotSearchRadius; right += spotSearchStep) {
                all.push_back({right, down});
            }
        }
        std::ranges::stable_sort(all, {}, [](Point shift) { return shift.x * shift.x + shift.y * shift.y; });
        return all;
    }();
    return shifts;
}

/// Finds a spot for one card among the children of a level.
class CardPlacer {
public:
    CardPlacer(const ChartIndex& index, const Drawing& drawing, StateIndex level, const Id& card)
        : m_index(index), m_drawing(drawing), m_level(level), m_card(card) {
        for (const Rect& box : boxesIn(index, drawing, level, {card})) {
            m_siblings.add(box);
        }
    }

    void place(Chart& chart, const Rect& wish) const {
        const Rect box = m_drawing.states[m_level].isContainer ? spotNear(wish) : wish;
        pinChildren(chart, m_index, m_drawing, m_level);
        setOrigin(chart, m_card, box.corner() - m_drawing.states[m_level].origin);
        for (const auto& [holder, grown] : growthFor(box)) {
            if (crowdsAState(holder, grown)) {
                const StateIndex outside = m_index.tree().parent(holder);
                pinChildren(chart, m_index, m_drawing, outside);
                makeWay(chart, m_index, m_drawing, outside, grown, {m_drawing.states[holder].id});
            }
        }
    }

private:
    struct Growth {
        StateIndex holder;
        Rect box;
    };

    Rect spotNear(const Rect& wish) const {
        const Rect nearest = isClearOfSiblings(wish) ? wish : m_siblings.nearestFree(wish, metrics::roomyGap);
        // A label that is covered looks for another place, and may take its container's border with it.
        const bool mayPushBorder = m_level != m_drawing.page && crowdsALabel(m_level, nearest);
        if (!mayPushBorder && movesNothing(nearest, false)) {
            return nearest;
        }
        for (const bool sparesLabels : {true, false}) {
            for (const Point shift : shiftsToTry()) {
                const Rect box = wish.moved(shift);
                if (isClearOfSiblings(box) && movesNothing(box, sparesLabels)) {
                    return box;
                }
            }
        }
        return nearest;
    }

    bool isClearOfSiblings(const Rect& box) const {
        return m_siblings.isFree(box.grown(metrics::settledGap));
    }

    bool movesNothing(const Rect& box, bool sparesLabels) const {
        const auto isInTheWay = [&](const Growth& growth) {
            return crowdsAState(growth.holder, growth.box) ||
                   (sparesLabels && crowdsALabel(m_index.tree().parent(growth.holder), growth.box));
        };
        return !(sparesLabels && crowdsALabel(m_level, box)) &&
               std::ranges::none_of(growthFor(box), isInTheWay);
    }

    /// The states that have to grow to hold `box`, from the inside out.
    std::vector<Growth> growthFor(Rect box) const {
        std::vector<Growth> growths;
        for (StateIndex holder = m_level; holder != m_drawing.page; holder = m_index.tree().parent(holder)) {
            const StateShape& shape = m_drawing.states[holder];
            Rect around = box.grown(metrics::containerPadding);
            around.top -= shape.header.height;
            if (shape.box.contains(around)) {
                break;
            }
            box = shape.box.united(around);
            growths.push_back({holder, box});
        }
        return growths;
    }

    bool crowdsAState(StateIndex holder, const Rect& box) const {
        const StateTree& tree = m_index.tree();
        return std::ranges::any_of(
            m_drawing.statesIn(box.grown(metrics::stateToState)),
            [&](StateIndex other) { return other != holder && tree.parent(other) == tree.parent(holder); });
    }

    bool crowdsALabel(StateIndex level, const Rect& box) const {
        const Rect kept = box.grown(metrics::labelToState);
        return std::ranges::any_of(m_drawing.transitionsIn(kept), [&](int transition) {
            return m_drawing.connections[transition].home == level &&
                   m_drawing.transitions[transition].labelArea().overlaps(kept);
        });
    }

    const ChartIndex& m_index;
    const Drawing& m_drawing;
    StateIndex m_level;
    Id m_card;
    RectIndex m_siblings;
};

} // namespace

Point firstChildCorner(const StateShape& parent) {
    return parent.box.corner() +
           Point{metrics::containerPadding + 11, parent.header.height + metrics::containerPadding + 5};
}

Result<Chart> withStateAdded(const ChartIndex& index, const Drawing& drawing, StateIndex parent,
                             const State& state, Point centre) {
    const StateShape& holder = drawing.states[parent];
    Result<Chart> chart = addState(index, holder.id, state);
    if (chart) {
        const Size size = sizeOfCard(state);
        CardPlacer(index, drawing, parent, state.id)
            .place(*chart, holder.isContainer ? Rect::around(centre, size)
                                              : Rect::at(firstChildCorner(holder), size));
    }
    return chart;
}

Result<Chart> withNewStateNamed(const ChartIndex& index, const Drawing& drawing, const Id& state,
                                const std::string& name) {
    Result<Chart> chart = renameState(index, state, name);
    const StateIndex named = index.indexOf(state);
    if (!chart || !index.tree().isLeaf(named) || drawing.states[named].isHidden) {
        return chart;
    }
    State card = index.state(named);
    card.name = name;
    const Rect& box = drawing.states[named].box;
    if (const Rect wish = box.united(Rect::at(box.corner(), sizeOfCard(card))); wish != box) {
        CardPlacer(index, drawing, index.tree().parent(named), state).place(*chart, wish);
    }
    return chart;
}

} // namespace statewick::inline drawings

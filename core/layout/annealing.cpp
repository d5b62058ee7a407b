#include "core/layout/layout_cost.h"

#include <algorithm>
#include <random>

namespace statewick::inline drawings {
namespace {

constexpr int trialsPerBox = 1800;
constexpr int mostTrials = 26'000;
/// A trial compares every two boxes.
constexpr int mostPairsCompared = 30'000'000;
/// How much worse a trial may be at the start and still be kept.
constexpr int firstTolerance = 260;
constexpr int mostBoxesAtFullTolerance = 30;

/// The moves of simulated annealing: small changes to a layout, from a generator that is the same everywhere.
class LayoutMutator {
public:
    LayoutMutator(const LevelGraph& graph, const LayoutCost& cost, unsigned seed)
        : m_graph(graph), m_cost(cost), m_random(seed * 7919 + 1), m_linksOf(graph.boxes.size()) {
        for (const LevelGraph::Link& link : graph.links) {
            m_linksOf[link.state].push_back(&link);
            m_linksOf[link.label].push_back(&link);
        }
    }

    int below(std::size_t count) { return static_cast<int>(m_random() % count); }
    void mutate(LevelLayout& layout);

private:
    using Link = LevelGraph::Link;

    static Rect partOf(const LevelLayout& layout, const Link& link) {
        return link.part.moved(layout[link.state].corner());
    }
    const Link& anyOf(const std::vector<const Link*>& links) { return *links[below(links.size())]; }
    Point anyStep();
    Rect beside(const Rect& anchor, Point inLineWith, Size size, Heading side, int gap) const;
    void moveState(LevelLayout& layout, int state, Point by);
    void reseatLabel(LevelLayout& layout, int label);
    void lineUp(LevelLayout& layout, const Link& link);
    void follow(LevelLayout& layout, const Link& link);
    void slidePart(LevelLayout& layout);
    void rearrange(LevelLayout& layout, int state);

    const LevelGraph& m_graph;
    const LayoutCost& m_cost;
    std::minstd_rand m_random;
    std::vector<std::vector<const Link*>> m_linksOf;
};

Point LayoutMutator::anyStep() {
    const int length = 1 + below(2 << below(8));
    const int step = below(2) == 0 ? length : -length;
    return below(2) == 0 ? Point{step, 0} : Point{0, step};
}

Rect LayoutMutator::beside(const Rect& anchor, Point inLineWith, Size size, Heading side, int gap) const {
    Point corner = Rect::around(inLineWith, size).corner();
    if (isHorizontal(side)) {
        corner.x = side == Heading::Right ? anchor.right + gap : anchor.left - gap - size.width;
    } else {
        corner.y = side == Heading::Down ? anchor.bottom + gap : anchor.top - gap - size.height;
    }
    return Rect::at(corner, size);
}

/// After a long move, its labels look for new places.
void LayoutMutator::moveState(LevelLayout& layout, int state, Point by) {
    layout[state] = layout[state].moved(by);
    const bool isFar = manhattanDistance({}, by) > 60;
    const bool takesAll = below(2) == 0;
    for (const Link* link : m_linksOf[state]) {
        if (m_linksOf[link->label].size() == 1 || (!isFar && takesAll)) {
            layout[link->label] = layout[link->label].moved(by);
        } else if (isFar) {
            reseatLabel(layout, link->label);
        }
    }
}

/// Tries a few spots that suit the label's ends, and takes the first that is free.
void LayoutMutator::reseatLabel(LevelLayout& layout, int label) {
    const Size size = m_graph.boxes[label];
    const std::vector<const Link*>& links = m_linksOf[label];
    for (int attempt = 0; attempt < 4; ++attempt) {
        const Link& link = anyOf(links);
        const Rect one = partOf(layout, link);
        const Rect other = partOf(layout, &link == links.back() ? *links.front() : *links.back());
        const Point middle =
            Rect::between(one.nearestTo(other.centre()), other.nearestTo(one.centre())).centre();
        const int gap = m_cost.gapBetween(link.state, label);
        const Heading side = headings[below(4)];
        const Rect spots[] = {
            Rect::around({middle.x, one.centre().y}, size), Rect::around({one.centre().x, middle.y}, size),
            Rect::around(middle + anyStep(), size), beside(layout[link.state], one.centre(), size, side, gap),
            beside(layout[link.state], middle, size, side, gap)};
        layout[label] = spots[links.size() == 1 ? 3 : below(std::size(spots))];
        const Rect room = layout[label].grown(8);
        if (std::ranges::count_if(layout, [&](const Rect& box) { return box.overlaps(room); }) == 1) {
            return;
        }
    }
}

void LayoutMutator::lineUp(LevelLayout& layout, const Link& link) {
    Point apart = partOf(layout, link).centre() - layout[link.label].centre();
    (std::abs(apart.x) < std::abs(apart.y) ? apart.y : apart.x) = 0;
    if (below(2) == 0) {
        layout[link.label] = layout[link.label].moved(apart);
    } else {
        moveState(layout, link.state, Point() - apart);
    }
}

/// Puts a label, and the state at its other end, in a straight line from one side of a state.
void LayoutMutator::follow(LevelLayout& layout, const Link& link) {
    const Link& onward = anyOf(m_linksOf[link.label]);
    const Heading side = headings[below(4)];
    const int gap = m_cost.gapBetween(link.state, link.label);
    const Rect label =
        beside(layout[link.state], partOf(layout, link).centre(), m_graph.boxes[link.label], side, gap);
    if (onward.state != link.state) {
        const Point offCentre = layout[onward.state].centre() - partOf(layout, onward).centre();
        const Rect place = beside(label, label.centre() + offCentre, m_graph.boxes[onward.state], side, gap);
        moveState(layout, onward.state, place.corner() - layout[onward.state].corner());
    }
    layout[link.label] = label;
}

/// Moves everything on one side of a line, or on the line, which keeps straight edges straight.
void LayoutMutator::slidePart(LevelLayout& layout) {
    const Point cut = layout[below(layout.size())].centre();
    const Point step = anyStep();
    const int way = below(4);
    for (Rect& box : layout) {
        const Point apart = box.centre() - cut;
        const int ahead = (step.x != 0) == (way < 3) ? apart.x : apart.y;
        if (way == 0 ? ahead == 0 : ahead >= 0) {
            box = box.moved(step);
        }
    }
}

/// Swaps a state with another, puts it in line with one, or mirrors the whole.
void LayoutMutator::rearrange(LevelLayout& layout, int state) {
    const int other = below(m_graph.stateCount);
    const Point apart = layout[other].centre() - layout[state].centre();
    const int choice = below(8);
    if (choice < 3) {
        // Both are in their new places before any label looks for one.
        layout[state] = layout[state].moved(apart);
        moveState(layout, other, Point() - apart);
        layout[state] = layout[state].moved(Point() - apart);
        moveState(layout, state, apart);
    } else if (choice < 7) {
        moveState(layout, state,
                  std::abs(apart.x) < std::abs(apart.y) ? Point{apart.x, 0} : Point{0, apart.y});
    } else {
        const bool sideways = below(2) == 0;
        for (Rect& box : layout) {
            box = box.moved(sideways ? Point{-2 * box.centre().x, 0} : Point{0, -2 * box.centre().y});
        }
    }
}

void LayoutMutator::mutate(LevelLayout& layout) {
    const Link& link = m_graph.links[below(m_graph.links.size())];
    const int state = below(m_graph.stateCount);
    const int box = below(layout.size());
    const int choice = below(22);
    if (choice < 3) {
        layout[box] = layout[box].moved(anyStep());
    } else if (choice < 5) {
        moveState(layout, state, anyStep());
    } else if (choice < 8) {
        reseatLabel(layout, link.label);
    } else if (choice < 11) {
        lineUp(layout, link);
    } else if (choice < 15) {
        follow(layout, link);
    } else if (choice < 18) {
        slidePart(layout);
    } else if (choice < 21) {
        rearrange(layout, state);
    } else {
        const int anchor = below(layout.size());
        const Rect place = beside(layout[anchor], layout[anchor].centre(), m_graph.boxes[box],
                                  headings[below(4)], m_cost.gapBetween(anchor, box));
        if (box < m_graph.stateCount) {
            moveState(layout, box, place.corner() - layout[box].corner());
        }
        layout[box] = place;
    }
}

} // namespace

LevelLayout annealed(const LevelGraph& graph, const LevelGoal& goal, LevelLayout layout, unsigned seed) {
    constexpr int stages = 20;
    LayoutCost cost(graph, goal);
    LayoutMutator mutator(graph, cost, seed);

    const int boxes = static_cast<int>(layout.size());
    const int trials = std::min({trialsPerBox * boxes, mostTrials, mostPairsCompared / (boxes * boxes)});
    // Far from a good layout there is no way back in the time, so a large level starts with less tolerance.
    const int startTolerance = firstTolerance * std::min(boxes, mostBoxesAtFullTolerance) / boxes;
    LevelLayout trial;
    // Simulated annealing. Boxes may pass through each other at first, and are then forced apart.
    for (int left = stages - 1; left >= 0; --left) {
        const int tolerance = startTolerance * left * left / (stages * stages);
        const int overlapCost = left < 2 ? LayoutCost::prohibitiveOverlap : 3 + 100 / (left * 2);
        LayoutCost::Cost current = cost.of(layout, std::numeric_limits<LayoutCost::Cost>::max(), overlapCost);
        for (int count = 0; count < trials / stages; ++count) {
            trial = layout;
            mutator.mutate(trial);
            const LayoutCost::Cost limit = current + mutator.below(1 + mutator.below(2 * tolerance + 1));
            if (const LayoutCost::Cost tried = cost.of(trial, limit, overlapCost); tried <= limit) {
                current = tried;
                layout.swap(trial);
            }
        }
    }
    return layout;
}

} // namespace statewick::inline drawings

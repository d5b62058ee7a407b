#pragma once

#include "core/drawing/box_list.h"
#include "core/drawing/connections.h"
#include "core/drawing/text_block.h"

#include <unordered_set>

namespace statewick {

class WorkProgress;
class RouteMemo;

struct StateShape {
    Id id;
    StateKind kind = StateKind::Ordinary;
    bool isContainer = false;
    bool isRegion = false;
    bool isInitial = false;
    bool isFailure = false;
    /// Drawn as a plain card, though it has children.
    bool isCollapsed = false;
    /// Inside a collapsed state, whose box it then has; or not on the page.
    bool isHidden = false;
    /// In a drag, which paints it above what it passes.
    bool isCarried = false;
    std::string colour;

    Rect box;
    /// What its contents need. The designer may have made it larger.
    Rect leastBox;
    /// The point that its `x` and `y` place, and that its children's are counted from. A container's box
    /// follows its contents, so its corner may be elsewhere.
    Point origin;
    /// The name, then the blocks, from the corner of the box.
    TextBlock text;
    int titleHeight = 0;
    /// The title, blocks and rows together.
    Size header;

    bool holdsStates() const { return isContainer || isCollapsed; }
    Rect title() const { return Rect::at(box.corner(), {box.width(), titleHeight}); }
    /// What collapses or expands it, if it holds any state.
    Rect foldButton() const;
    bool operator==(const StateShape&) const = default;
};

/// A transition's text: on a pill of its own, or as a row in a card.
struct LabelShape {
    Rect box;
    /// From the corner of the box.
    TextBlock text;
    /// 0 for no mark.
    int priority = 0;
    /// The state whose card holds the row.
    Id card = {};

    bool operator==(const LabelShape&) const = default;
};

struct PillShape {
    EndPill::Kind kind;
    Rect box;
    /// From the corner of the box.
    TextBlock text;

    bool operator==(const PillShape&) const = default;
};

/// A line from a source to the label, or from the label to a target. Its segments are level or upright.
struct LineShape {
    /// Empty where the line meets a pill, or the root.
    Id state;
    bool isArrow = false;
    std::vector<Point> points = {};
    /// Marked on the line only where the sources of one label rank it differently.
    int priority = 0;
    /// The points that the designer has made it pass through, from the label to the state.
    std::vector<Point> bends = {};

    bool operator==(const LineShape&) const = default;
};

struct TransitionShape {
    Id id;
    bool isRows = false;
    /// All its ends are out of sight. It has one empty label, and no lines.
    bool isHidden = false;
    std::string colour;
    /// One label, or a row for each source.
    std::vector<LabelShape> labels;
    std::vector<PillShape> pills;
    std::vector<LineShape> lines;
    /// Around all of it, as of the last measure().
    Rect extent;

    /// Around the first label and its pills.
    Rect labelArea() const;
    void measure();
    bool operator==(const TransitionShape&) const = default;
};

struct NoteShape {
    Id id;
    /// The state whose area holds it.
    StateIndex home = rootState;
    std::string colour;
    Rect box;
    /// From the corner of the box.
    TextBlock text;

    bool operator==(const NoteShape&) const = default;
};

/// Where everything of a chart is drawn.
struct Drawing {
    /// The state whose inside is shown. Like the root, it is not drawn itself.
    StateIndex page = rootState;
    /// By StateIndex. The first is the root, which is not drawn.
    std::vector<StateShape> states;
    /// These two are in the order of the chart's transitions.
    std::vector<TransitionShape> transitions;
    std::vector<Connection> connections;
    /// Those that are in sight.
    std::vector<NoteShape> notes;
    Rect bounds;
    /// The states' boxes and the transitions' extents again, for searching. Whoever moves one keeps them so.
    BoxList stateBoxes;
    BoxList transitionExtents;

    /// Those in sight that overlap `area`, in the order of their lists.
    std::vector<StateIndex> statesIn(const Rect& area) const;
    std::vector<int> transitionsIn(const Rect& area) const;
    void measureTransition(int transition);
};

/// The chart's layout is taken as a wish: what has no place, or would cover something, goes to the nearest
/// free spot. The lines have no points yet.
Drawing arrangeChart(const ChartIndex& index, StateIndex page = rootState);

/// Arranged, and with every line routed.
Drawing drawChart(const ChartIndex& index, StateIndex page = rootState);
/// The same drawing, sooner if `memo` has seen a similar chart. Once `progress` is cancelled, the lines that
/// are left take the direct way.
Drawing drawChart(const ChartIndex& index, StateIndex page, RouteMemo& memo, WorkProgress& progress);

/// A stand-in for drawChart() that is quick on any chart: the same cards and labels, but a line keeps the
/// route that it has in `before` if its ends are where they were, and only a few others are searched for.
Drawing draftChart(const ChartIndex& index, StateIndex page, const Drawing& before);

} // namespace statewick

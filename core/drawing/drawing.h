#pragma once

#include "core/base/work_progress.h"
#include "core/drawing/box_list.h"
#include "core/drawing/connections.h"
#include "core/drawing/text_block.h"

#include <unordered_set>

namespace statewick::inline drawings {

/// How a state is drawn: as a card, or as a container around its children.
struct StateShape {
    Id id;
    StateKind kind = StateKind::Ordinary;
    bool isContainer = false;
    bool isRegion = false;
    bool isInitial = false;
    bool isFailure = false;
    /// Drawn as a plain card, though it has children.
    bool isCollapsed = false;
    /// It has code that its card leaves out.
    bool hidesCode = false;
    /// Inside a collapsed state, whose box it then has; or not on the page.
    bool isHidden = false;
    /// It is being dragged, so it is painted above the rest.
    bool isCarried = false;
    std::string colour;

    Rect box;
    /// The smallest box that holds its contents. The designer may have made `box` larger.
    Rect leastBox;
    /// The point that its `x` and `y` place, and that its children's are counted from. A container's box
    /// follows its contents, so its corner may be elsewhere.
    Point origin;
    /// The name, then the blocks. As in every shape here, it is relative to the corner of the box.
    TextBlock text;
    int titleHeight = 0;
    /// The title, blocks and rows together.
    Size header;

    bool holdsStates() const { return isContainer || isCollapsed; }
    Rect title() const { return Rect::at(box.corner(), {box.width(), titleHeight}); }
    /// The button that collapses or expands it, if it holds any state.
    Rect foldButton() const;
    bool operator==(const StateShape&) const = default;
};

/// A transition's text: on a pill of its own, or as a row in a card.
struct LabelShape {
    Rect box;
    TextBlock text;
    /// The number on its priority mark, or 0 for no mark.
    int priority = 0;
    /// The state whose card holds the row.
    Id card = {};

    bool operator==(const LabelShape&) const = default;
};

struct PillShape {
    EndPill::Kind kind;
    Rect box;
    TextBlock text;

    bool operator==(const PillShape&) const = default;
};

/// An orthogonal line from a source to the label, or from the label to a target.
struct LineShape {
    /// Empty where the line meets a pill, or the root.
    Id state;
    bool isArrow = false;
    std::vector<Point> points = {};
    /// Marked on the line only where the sources of one label rank it differently.
    int priority = 0;
    /// The points that the designer has made it pass through, from the label to the state.
    std::vector<Point> bends = {};
    /// Where it meets other lines of its transition. Past the one nearest the label, it runs along with them.
    std::vector<Point> junctions = {};

    void move(Point by);
    bool operator==(const LineShape&) const = default;
};

struct TransitionShape {
    Id id;
    /// It is drawn as a row in the card of each source, and has no lines.
    bool isRows = false;
    /// All its ends are out of sight. It has one empty label, and no lines.
    bool isHidden = false;
    /// The layout says where its label is. Otherwise the label goes where its route has room.
    bool isPinned = false;
    std::string colour;
    /// The label's text, and the width at which that is wrapped.
    std::vector<TextSpan> words;
    int wrapWidth = 0;
    /// The room that is kept for the label and pills. No state covers it, nor does another label's.
    Rect reserved;
    /// One label, or a row for each source.
    std::vector<LabelShape> labels;
    std::vector<PillShape> pills;
    std::vector<LineShape> lines;
    /// The bounds of all its parts, as of the last measure().
    Rect extent;

    /// The bounds of the first label and its pills.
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
    TextBlock text;

    bool operator==(const NoteShape&) const = default;
};

enum class LabelDetail : std::uint8_t { Full, Events };

/// Where everything of a chart is drawn.
struct Drawing {
    /// The state whose inside is shown. Like the root, it is not drawn itself.
    StateIndex page = rootState;
    /// By StateIndex. The first is the root, which is not drawn.
    std::vector<StateShape> states;
    /// These two are in the order of the chart's transitions.
    std::vector<TransitionShape> transitions;
    std::vector<Connection> connections;
    /// The sticky notes that are in sight.
    std::vector<NoteShape> notes;
    Rect bounds;
    /// Copies of the states' boxes and the transitions' extents, for searching. Update them with each move.
    BoxList stateBoxes;
    BoxList transitionExtents;

    /// Those in sight that overlap `area`, in the order of their lists.
    std::vector<StateIndex> statesIn(const Rect& area) const;
    std::vector<int> transitionsIn(const Rect& area) const;
    void measureTransition(int transition);
};

/// Places cards as the chart's layout says, and each label in the room reserved for it. What has no place, or
/// would cover something, goes to the nearest free spot. The lines have no points yet.
Drawing arrangeChart(const ChartIndex& index, StateIndex page = rootState);

/// As arrangeChart(), and routes every line. A label that is not pinned moves onto its route.
Drawing drawChart(const ChartIndex& index, StateIndex page = rootState,
                  LabelDetail detail = LabelDetail::Full);
/// As drawChart(), but a transition that is far from all that has changed keeps its route from `before`,
/// which is a finished drawing of the same page or an empty one. Once `progress` is cancelled, the rest take
/// the direct way.
Drawing redrawChart(const ChartIndex& index, StateIndex page, LabelDetail detail, const Drawing& before,
                    WorkProgress& progress);

/// A stand-in for drawChart() that is quick on any chart: the same cards, but a transition keeps the route
/// that it has in `before` if its ends are where they were, and only a few others are searched for.
Drawing draftChart(const ChartIndex& index, StateIndex page, LabelDetail detail, const Drawing& before);

} // namespace statewick::inline drawings

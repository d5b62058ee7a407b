#include "core/layout/layout_edits.h"

#include "core/chart/state_edits.h"
#include "core/layout/label_frame.h"
#include "core/layout/metrics.h"
#include "core/layout/rect_index.h"

namespace statewick {
namespace {

constexpr int settledGap = 2 * metrics::stateToState;

Placement placementIn(const Chart& chart, const Id& id) {
    const Placement* found = chart.layout.find(id);
    return found ? *found : Placement();
}

/// Records where the children of `level` are drawn, so that one that had made way does not jump back.
void pinChildren(Chart& chart, const ChartIndex& index, const Drawing& drawing, StateIndex level) {
    for (const StateIndex child : index.tree().children(level)) {
        setOrigin(chart, drawing.states[child].id,
                  drawing.states[child].origin - drawing.states[level].origin);
    }
}

RectIndex childBoxes(const ChartIndex& index, const Drawing& drawing, StateIndex level,
                     const std::unordered_set<Id>& skipped) {
    RectIndex boxes;
    for (const StateIndex child : index.tree().children(level)) {
        if (!skipped.contains(drawing.states[child].id)) {
            boxes.add(drawing.states[child].box);
        }
    }
    return boxes;
}

/// Where the first child of a state goes, so that the card opens downward from where it is.
Point firstChildCorner(const StateShape& parent) {
    return parent.box.corner() +
           Point{metrics::containerPadding + 11, parent.header.height + metrics::containerPadding + 5};
}

void moveLabels(Chart& chart, const ChartIndex& index, const Drawing& drawing,
                const std::unordered_set<Id>& ids, Point by) {
    const StateTree& tree = index.tree();
    const auto shiftOf = [&](StateIndex state) {
        while (state > rootState && !ids.contains(drawing.states[state].id)) {
            state = tree.parent(state);
        }
        return state > rootState ? by : Point();
    };
    const auto boxOf = [&](StateIndex end) { return drawing.states[end].box.moved(shiftOf(end)); };
    for (const Id& id : ids) {
        const int position = index.positionOf(id);
        if (position < 0 || drawing.connections[position].isRows()) {
            continue;
        }
        const Connection& connection = drawing.connections[position];
        const LabelFrame frame(tree, connection,
                               drawing.states[connection.home].origin + shiftOf(connection.home), boxOf);
        chart.layout.set(id, frame.placing(drawing.transitions[position].labelArea().centre() + by,
                                           placementIn(chart, id)));
    }
}

/// A label that now lies in another container finds a new place there.
void forgetUprootedLabels(Chart& chart, const Drawing& before) {
    const ChartIndex index(chart);
    const std::vector<Connection> connections = connectionsOf(index);
    for (std::size_t position = 0; position < std::min(connections.size(), before.connections.size());
         ++position) {
        const Id& id = before.transitions[position].id;
        const Connection& was = before.connections[position];
        const Connection& now = connections[position];
        if (was.isRows() || now.isRows() || before.states[was.home].id == index.state(now.home).id) {
            continue;
        }
        Placement placement = placementIn(chart, id);
        placement.along = placement.across = std::nullopt;
        if (placement == Placement()) {
            chart.layout.erase(id);
        } else {
            chart.layout.set(id, std::move(placement));
        }
    }
}

} // namespace

void setOrigin(Chart& chart, const Id& id, Point origin) {
    Placement placement = placementIn(chart, id);
    if (placement.x != origin.x || placement.y != origin.y) {
        placement.x = origin.x;
        placement.y = origin.y;
        chart.layout.set(id, std::move(placement));
    }
}

StateIndex stateAt(const ChartIndex& index, const Drawing& drawing, Point point,
                   const std::unordered_set<Id>& skipped) {
    const StateTree& tree = index.tree();
    StateIndex found = rootState;
    for (StateIndex state = rootState + 1; state < tree.end(found);) {
        if (drawing.states[state].box.contains(point) && !skipped.contains(drawing.states[state].id)) {
            found = state++;
        } else {
            state = tree.end(state);
        }
    }
    return found;
}

bool acceptsChildren(const State& state) {
    return (state.kind == StateKind::Ordinary || state.kind == StateKind::Parallel) &&
           state.includedChart.empty();
}

std::vector<StateIndex> outermostStates(const ChartIndex& index, const std::unordered_set<Id>& ids) {
    std::vector<StateIndex> states;
    for (StateIndex state = rootState + 1; state < index.tree().size();) {
        if (ids.contains(index.state(state).id)) {
            states.push_back(state);
            state = index.tree().end(state);
        } else {
            ++state;
        }
    }
    return states;
}

Chart withMoved(const ChartIndex& index, const Drawing& drawing, const std::unordered_set<Id>& ids,
                Point by) {
    Chart chart = index.chart();
    std::unordered_set<StateIndex> pinnedLevels;
    for (const StateIndex state : outermostStates(index, ids)) {
        const StateIndex level = index.tree().parent(state);
        if (pinnedLevels.insert(level).second) {
            pinChildren(chart, index, drawing, level);
        }
        setOrigin(chart, drawing.states[state].id,
                  drawing.states[state].origin + by - drawing.states[level].origin);
    }
    moveLabels(chart, index, drawing, ids, by);
    return chart;
}

Result<Chart> withDropped(const ChartIndex& index, const Drawing& drawing, const std::unordered_set<Id>& ids,
                          Point by, std::optional<StateIndex> parent) {
    const std::vector<StateIndex> states = outermostStates(index, ids);
    Chart chart = withMoved(index, drawing, ids, by);
    if (parent && *parent != rootState && index.tree().isLeaf(*parent) && !states.empty()) {
        Rect all = drawing.states[states.front()].box;
        for (const StateIndex state : states) {
            all = all.united(drawing.states[state].box);
        }
        by = firstChildCorner(drawing.states[*parent]) - all.corner();
    }
    std::unordered_map<StateIndex, RectIndex> takenByLevel;
    for (const StateIndex state : states) {
        const StateShape& shape = drawing.states[state];
        const StateIndex level = parent.value_or(index.tree().parent(state));
        if (!takenByLevel.contains(level)) {
            takenByLevel[level] = childBoxes(index, drawing, level, ids);
        }
        RectIndex& taken = takenByLevel[level];
        Rect box = shape.box.moved(by);
        box = taken.isFree(box.grown(metrics::stateToState)) ? box : taken.nearestFree(box, settledGap);
        taken.add(box);
        setOrigin(chart, shape.id,
                  shape.origin + box.corner() - shape.box.corner() - drawing.states[level].origin);
        if (level != index.tree().parent(state)) {
            Result<Chart> nested = moveState(ChartIndex(chart), shape.id, drawing.states[level].id);
            if (!nested) {
                return nested;
            }
            chart = std::move(*nested);
        }
    }
    if (parent) {
        forgetUprootedLabels(chart, drawing);
    }
    return chart;
}

Chart withLabelAt(const ChartIndex& index, const Id& transition, Point centre) {
    const Drawing drawing = drawChart(index);
    const Rect area = drawing.transitions[index.positionOf(transition)].labelArea();
    return withMoved(index, drawing, {transition}, centre - area.centre());
}

Result<Chart> withStateAdded(const ChartIndex& index, const Drawing& drawing, StateIndex parent,
                             const State& state, Point centre) {
    const StateShape& holder = drawing.states[parent];
    Result<Chart> chart = addState(index, holder.id, state);
    if (!chart) {
        return chart;
    }
    Rect box = Rect::around(centre, metrics::smallestCard);
    if (!holder.isContainer) {
        box = Rect::at(firstChildCorner(holder), box.size());
    }
    const RectIndex taken = childBoxes(index, drawing, parent, {});
    box = taken.isFree(box.grown(settledGap)) ? box : taken.nearestFree(box, metrics::roomyGap);
    pinChildren(*chart, index, drawing, parent);
    setOrigin(*chart, state.id, box.corner() - holder.origin);
    return chart;
}

} // namespace statewick

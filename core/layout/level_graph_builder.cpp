#include "core/layout/level_graph_builder.h"

#include <algorithm>

namespace statewick::inline drawings {
namespace {

/// For each side of `container`, the cards and labels on the straight way there from `end`.
std::array<int, 4> thingsInTheWay(const StateTree& tree, const Arrangement& arrangement, StateIndex container,
                                  StateIndex end) {
    const Drawing& drawing = arrangement.drawing();
    const Rect part = arrangement.boxIn(container, end);
    std::vector<Rect> things;
    for (StateIndex state = end; state != container; state = tree.parent(state)) {
        const StateIndex parent = tree.parent(state);
        const Rect box = arrangement.boxIn(container, parent);
        things.push_back(Rect::at(box.corner(), drawing.states[parent].header));
        for (const StateIndex sibling : tree.children(parent)) {
            if (sibling != state) {
                things.push_back(arrangement.boxIn(container, sibling));
            }
        }
        for (const int transition : arrangement.labelsIn(parent)) {
            things.push_back(drawing.transitions[transition].labelArea().moved(
                box.corner() - drawing.states[parent].box.corner()));
        }
    }
    const Rect& all = drawing.states[container].box;
    const Point centre = part.centre();
    const Point sides[] = {
        {all.right, centre.y}, {centre.x, all.bottom}, {all.left, centre.y}, {centre.x, all.top}};
    std::array<int, 4> counts{};
    for (std::size_t side = 0; side < counts.size(); ++side) {
        const Rect way = Rect::between(centre, sides[side]).grown(6);
        counts[side] = std::ranges::count_if(things, [&](const Rect& thing) { return thing.overlaps(way); });
    }
    return counts;
}

template <class Visit>
void forEachEnd(const Connection& connection, Visit visit) {
    for (const StateIndex source : connection.sources) {
        if (!connection.isWildcard) {
            visit(source, false);
        }
    }
    for (const StateIndex target : connection.targets) {
        if (!connection.isLoop()) {
            visit(target, true);
        }
    }
}

} // namespace

LevelGraph graphOfLevel(const StateTree& tree, const Arrangement& arrangement, StateIndex level,
                        const std::vector<StateIndex>& children, std::vector<Size> sizes,
                        const NoteSubjects& subjects, Effort effort) {
    using Kind = LevelGraph::Link::Kind;
    const Drawing& drawing = arrangement.drawing();
    LevelGraph graph;
    graph.boxes = std::move(sizes);
    std::unordered_map<StateIndex, int> boxOf;
    for (const StateIndex child : children) {
        boxOf[child] = graph.stateCount++;
        graph.isCard.push_back(!drawing.states[child].holdsStates());
        graph.hasRegions = graph.hasRegions || drawing.states[child].isRegion;
    }
    for (const int transition : arrangement.labelsIn(level)) {
        const Connection& connection = drawing.connections[transition];
        const int label = static_cast<int>(graph.boxes.size());
        graph.boxes.push_back(arrangement.labelSize(transition));
        forEachEnd(connection, [&](StateIndex end, bool isArrow) {
            if (!tree.isInside(end, level)) {
                graph.exits.push_back(label);
                return;
            }
            const StateIndex child = tree.childToward(level, end);
            const Kind kind = connection.isLoop() ? Kind::Loop : (isArrow ? Kind::Arrow : Kind::Source);
            LevelGraph::Link& link = graph.links.emplace_back(LevelGraph::Link{boxOf[child], label, kind});
            if (end != child && effort == Effort::Annealed) {
                link.part = arrangement.boxIn(child, end).moved(Point() - drawing.states[child].box.corner());
                link.inTheWay = thingsInTheWay(tree, arrangement, child, end);
            }
        });
    }
    for (const NoteShape& note : drawing.notes) {
        if (note.home != level) {
            continue;
        }
        const auto subject = subjects.find(note.id);
        if (subject != subjects.end() && tree.isInside(subject->second, level)) {
            const StateIndex child = tree.childToward(level, subject->second);
            LevelGraph::Link& link = graph.links.emplace_back(
                LevelGraph::Link{boxOf[child], static_cast<int>(graph.boxes.size()), Kind::Note});
            if (child != subject->second) {
                link.part = arrangement.boxIn(child, subject->second)
                                .moved(Point() - drawing.states[child].box.corner());
            }
        }
        graph.boxes.push_back(note.box.size());
    }
    if (effort != Effort::Annealed) {
        return graph;
    }
    for (const Connection& connection : drawing.connections) {
        forEachEnd(connection, [&](StateIndex end, bool /*isArrow*/) {
            if (!connection.isRows() && tree.isInside(end, level) &&
                !tree.isAtOrInside(connection.home, level)) {
                graph.exits.push_back(boxOf[tree.childToward(level, end)]);
            }
        });
    }
    return graph;
}

} // namespace statewick::inline drawings

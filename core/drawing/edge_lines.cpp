#include "core/drawing/edge_lines.h"

#include "core/drawing/label_placing.h"

#include <algorithm>

namespace statewick::inline drawings {
namespace {

/// Each is a search of its own.
constexpr std::size_t mostBendsOfALine = 32;

LineShape linkToPill(const Rect& label, const Rect& pill, bool isArrow) {
    const bool isOnRight = pill.left >= label.right;
    const Point atLabel{isOnRight ? label.right : label.left, label.centre().y};
    const Point atPill{isOnRight ? pill.left : pill.right, label.centre().y};
    return {{}, isArrow, isArrow ? std::vector{atLabel, atPill} : std::vector{atPill, atLabel}};
}

void addBends(TransitionShape& shape, const std::vector<Bend>& bends, const LabelFrame& frame) {
    for (const Bend& bend : bends) {
        const auto line = std::ranges::find_if(shape.lines, [&](const LineShape& candidate) {
            return !bend.state.empty() && candidate.state == bend.state && candidate.isArrow == bend.isArrow;
        });
        if (line != shape.lines.end() && line->bends.size() < mostBendsOfALine) {
            line->bends.push_back(frame.pointAt(clampCoordinate(bend.along), clampCoordinate(bend.across)));
        }
    }
}

} // namespace

void resetLines(const StateTree& tree, Drawing& drawing, int transition, const Placement* placement) {
    TransitionShape& shape = drawing.transitions[transition];
    const Connection& connection = drawing.connections[transition];
    shape.lines.clear();
    if (shape.isRows || shape.isHidden) {
        return;
    }
    shape.lines.reserve(shape.pills.size() + connection.targets.size() + connection.sources.size());
    shape.lines.resize(shape.pills.size());
    linkPills(connection, shape);
    for (const StateIndex target : connection.targets) {
        shape.lines.push_back({drawing.states[target].id, true});
    }
    for (std::size_t source = 0; source < connection.sources.size() && !connection.isWildcard; ++source) {
        const int priority = connection.sources.size() > 1 ? connection.priorities[source] : 0;
        shape.lines.push_back({drawing.states[connection.sources[source]].id, false, {}, priority});
    }
    if (placement && !placement->bends.empty()) {
        addBends(shape, placement->bends, frameIn(tree, drawing, transition));
    }
}

void linkPills(const Connection& connection, TransitionShape& shape) {
    for (std::size_t pill = 0; pill < shape.pills.size(); ++pill) {
        shape.lines[pill] =
            linkToPill(shape.labels.front().box, shape.pills[pill].box, pill > 0 || !connection.lead);
    }
}

std::vector<Leg> legsOf(const Drawing& drawing, int transition) {
    const TransitionShape& shape = drawing.transitions[transition];
    const Connection& connection = drawing.connections[transition];
    std::vector<Leg> legs;
    for (std::size_t line = shape.pills.size(); line < shape.lines.size(); ++line) {
        const std::size_t end = line - shape.pills.size();
        const std::size_t targets = connection.targets.size();
        legs.push_back({line, end < targets ? connection.targets[end] : connection.sources[end - targets],
                        end < targets});
    }
    return legs;
}

} // namespace statewick::inline drawings

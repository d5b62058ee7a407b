#include "core/drawing/routing/changed_areas.h"

#include "core/drawing/edge_lines.h"

namespace statewick::inline drawings {
namespace {

constexpr int nearAChange = 90;

} // namespace

ChangedAreas::ChangedAreas(const ChartIndex& index, const Drawing& drawing, const Drawing& before)
    : m_hasMoved(drawing.states.size()) {
    std::vector<const StateShape*> earlier(drawing.states.size());
    for (const StateShape& old : before.states) {
        if (const StateIndex state = index.indexOf(old.id); state != noState) {
            earlier[state] = &old;
        } else if (!old.isHidden) {
            m_areas.add(old.box);
        }
    }
    for (StateIndex state = drawing.page + 1; state < index.tree().end(drawing.page); ++state) {
        const StateShape& now = drawing.states[state];
        const StateShape* then = earlier[state];
        if (!then || then->isHidden != now.isHidden) {
            m_areas.add(now.isHidden && then ? then->box : now.box);
            continue;
        }
        // What moves along with its parent takes its lines with it.
        const StateIndex parent = index.tree().parent(state);
        const Point shift =
            earlier[parent] ? drawing.states[parent].origin - earlier[parent]->origin : Point();
        m_hasMoved[state] = then->box != now.box;
        if (!now.isHidden && (then->box.moved(shift) != now.box || then->header != now.header ||
                              then->isInitial != now.isInitial)) {
            addState(now, *then);
        }
    }
    if (drawing.notes != before.notes) {
        for (const Drawing* side : {&drawing, &before}) {
            const std::vector<NoteShape>& others = (side == &drawing ? before : drawing).notes;
            for (const NoteShape& note : side->notes) {
                if (std::ranges::find(others, note.box, &NoteShape::box) == others.end()) {
                    m_areas.add(note.box);
                }
            }
        }
    }
}

/// Of a container that has grown, only what its sides have passed over.
void ChangedAreas::addState(const StateShape& now, const StateShape& then) {
    const Rect& one = now.box;
    const Rect& other = then.box;
    if (!now.isContainer || !then.isContainer || !one.overlaps(other) || now.isInitial != then.isInitial) {
        m_areas.add(one);
        m_areas.add(other);
        return;
    }
    const Rect both = one.united(other);
    const Rect common = one.clippedTo(other);
    const int belowHeaders = common.top + std::max(now.header.height, then.header.height);
    const std::pair<bool, Rect> sides[] = {
        {one.left != other.left, {both.left, both.top, common.left, both.bottom}},
        {one.right != other.right, {common.right, both.top, both.right, both.bottom}},
        {one.top != other.top || now.header != then.header, {both.left, both.top, both.right, belowHeaders}},
        {one.bottom != other.bottom, {both.left, common.bottom, both.right, both.bottom}}};
    for (const auto& [hasMoved, area] : sides) {
        if (hasMoved) {
            m_areas.add(area);
        }
    }
}

void ChangedAreas::addGone(const TransitionShape& old) {
    if (!old.isRows && !old.isHidden) {
        m_areas.add(old.extent);
    }
}

void ChangedAreas::addComing(const Drawing& drawing, int transition) {
    const Rect& label = drawing.transitions[transition].reserved;
    Rect area = label;
    for (const Leg& leg : legsOf(drawing, transition)) {
        area = area.united(Rect::at(drawing.states[leg.state].box.nearestTo(label.centre()), {}));
    }
    m_areas.add(area);
}

bool ChangedAreas::hasMovedEnd(const Connection& connection) const {
    const auto hasMoved = [this](StateIndex end) { return m_hasMoved[end]; };
    return std::ranges::any_of(connection.sources, hasMoved) ||
           std::ranges::any_of(connection.targets, hasMoved);
}

bool ChangedAreas::areNear(const TransitionShape& shape, Point shift) const {
    const auto isNear = [&](const Rect& part) {
        return !m_areas.isFree(part.moved(shift).grown(nearAChange));
    };
    const auto passesNear = [&](const LineShape& line) {
        return std::ranges::any_of(segmentsOf(line.points), isNear);
    };
    return isNear(shape.extent) &&
           (isNear(shape.labelArea()) || std::ranges::any_of(shape.lines, passesNear));
}

} // namespace statewick::inline drawings

#include "core/chart/edits/placement_edits.h"

#include "core/chart/edits/transition_edits.h"

#include <algorithm>

namespace statewick::inline charts {

Placement placementIn(const Placements& layout, const Id& id) {
    const Placement* found = layout.find(id);
    return found ? *found : Placement();
}

void storePlacement(Placements& layout, const Id& id, Placement placement) {
    if (placement == Placement()) {
        layout.erase(id);
    } else if (const Placement* old = layout.find(id); !old || *old != placement) {
        layout.set(id, std::move(placement));
    }
}

bool isNote(const Placements& layout, const Id& id) {
    const Placement* placement = layout.find(id);
    return placement && placement->noteText;
}

StateIndex holderOfNote(const ChartIndex& index, const Id& note) {
    const StateIndex named = index.indexOf(placementIn(index.chart().layout, note).noteParent);
    if (named <= rootState) {
        return rootState;
    }
    return index.tree().isLeaf(named) ? index.tree().parent(named) : named;
}

void liftNotes(Placements& layout, const Id& emptied, const Id& parent) {
    const Placement holder = placementIn(layout, emptied);
    for (const Id& id : layout.noteIds()) {
        if (Placement note = placementIn(layout, id); note.noteParent == emptied) {
            note.noteParent = parent;
            note.x = note.x.value_or(0) + holder.x.value_or(0);
            note.y = note.y.value_or(0) + holder.y.value_or(0);
            layout.set(id, std::move(note));
        }
    }
}

Id pagePlacementId(const Id& transition, const Id& page) {
    return transition + '@' + page;
}

void dropPagePlacements(Placements& layout, const std::function<bool(const Id&, const Id&)>& isStale) {
    for (const Id& key : layout.differences({})) {
        if (const std::size_t mark = key.find('@');
            mark != Id::npos && isStale(key.substr(0, mark), key.substr(mark + 1))) {
            layout.erase(key);
        }
    }
}

void forgetRoute(Placements& layout, const Id& transition) {
    Placement placement = placementIn(layout, transition);
    placement.along = placement.across = placement.width = std::nullopt;
    placement.bends.clear();
    storePlacement(layout, transition, std::move(placement));
}

void dropStrayBends(Placements& layout, const ChartIndex& index, const Transition& transition) {
    const auto isStray = [&](const Bend& bend) {
        const StateIndex state = index.indexOf(bend.state);
        const auto leadsThere = [&](const std::string& end) {
            return index.tree().isAtOrInside(stateDrawnFor(index, end), state);
        };
        return state == noState ||
               std::ranges::none_of(bend.isArrow ? transition.to : transition.from, leadsThere);
    };
    Placement placement = placementIn(layout, transition.id);
    if (std::erase_if(placement.bends, isStray) > 0) {
        storePlacement(layout, transition.id, std::move(placement));
    }
}

Chart withColour(Chart chart, const std::unordered_set<Id>& ids, const std::string& colour) {
    for (const Id& id : ids) {
        Placement placement = placementIn(chart.layout, id);
        placement.colour = colour;
        storePlacement(chart.layout, id, std::move(placement));
    }
    return chart;
}

} // namespace statewick::inline charts

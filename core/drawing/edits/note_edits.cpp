#include "core/drawing/edits/note_edits.h"

#include "core/base/text.h"
#include "core/chart/edits/placement_edits.h"
#include "core/drawing/edits/layout_edits.h"

namespace statewick::inline drawings {

StateIndex containerAt(const ChartIndex& index, const Drawing& drawing, Point point,
                       const std::unordered_set<Id>& skipped) {
    const StateIndex state = stateAt(index, drawing, point, skipped);
    const StateShape& shape = drawing.states[state];
    return state == drawing.page || (shape.isContainer && !shape.isCollapsed) ? state
                                                                              : index.tree().parent(state);
}

void putNoteIn(Placements& layout, const Id& note, const StateShape& holder, Point corner) {
    setOrigin(layout, note, corner - holder.origin);
    Placement placement = placementIn(layout, note);
    placement.noteParent = holder.id;
    layout.set(note, std::move(placement));
}

Chart withNoteText(Chart chart, const Id& note, const std::string& text) {
    Placement placement = placementIn(chart.layout, note);
    placement.noteText = text;
    storePlacement(chart.layout, note, trimmed(text).empty() ? Placement() : std::move(placement));
    return chart;
}

void reparentNotes(Placements& layout, const ChartIndex& index, const Drawing& drawing,
                   const std::unordered_set<Id>& ids, Point by) {
    for (const auto& [id, box] : outermostBoxes(index, drawing, ids)) {
        if (isNote(layout, id)) {
            const StateIndex holder = containerAt(index, drawing, box.centre() + by, ids);
            putNoteIn(layout, id, drawing.states[holder], box.corner() + by);
        }
    }
}

} // namespace statewick::inline drawings

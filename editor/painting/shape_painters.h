#pragma once

#include "editor/painting/look.h"

#include <QPainter>

// Each of these paints one element in full, and decides nothing.
namespace statewick {

/// How far a glow, a badge or a mark may stick out of its element.
inline constexpr int paintOverhang = 22;

void paintState(QPainter& painter, const StateShape& state, const Look& look);
/// What is outside `area` may be left out.
void paintLinesOf(QPainter& painter, const TransitionShape& transition, const Look& look, const Rect& area,
                  const std::vector<Point>& crossings);
/// The label and pills, or the rows.
void paintLabelsOf(QPainter& painter, const TransitionShape& transition, const Look& look);
void paintNote(QPainter& painter, const NoteShape& note, const Look& look);
/// A breakpoint, and the coverage or the heat, along the top edge from `first` on.
void paintDebugMarks(QPainter& painter, QPointF first, const Look& look);

QColor fillOf(const StateShape& state, const Look& look);
QColor outlineOf(const StateShape& state, const Look& look);
QColor lineColourOf(const TransitionShape& transition, const Look& look);
/// Invalid where each part of a label has its own colour.
QColor inkOfLabel(const Look& look);
QColor fillOf(const NoteShape& note);

inline QPointF badgeCentreOf(const StateShape& state) {
    // Clear of the grip at the corner.
    return QPoint(state.box.right - 17, state.box.top - 1);
}

inline QPointF badgeCentreOf(const TransitionShape& transition) {
    return QPoint(transition.labels.front().box.right, transition.labels.front().box.top);
}

} // namespace statewick

#pragma once

#include "core/drawing/geometry.h"

/// The sizes of what is drawn, in pixels at 100%.
namespace statewick::metrics {

inline constexpr int nameFont = 14;
inline constexpr int smallFont = 12;
inline constexpr int nameLine = 18;
inline constexpr int smallLine = 16;

inline constexpr Size smallestCard{84, 36};
inline constexpr int cardPadding = 11;
inline constexpr int cardTextWidth = 270;
/// Taken from a card's title by the mark of a final, choice, history or parallel state.
inline constexpr int kindMarkWidth = 22;
/// Taken from the title of a state that holds others, by the button that collapses it.
inline constexpr int foldButtonWidth = 22;
inline constexpr int containerPadding = 16;

inline constexpr Size usualNote{170, 56};
inline constexpr int narrowestNote = 60;
inline constexpr int notePadding = 10;

inline constexpr int labelTextWidth = 170;
inline constexpr Size labelPadding{8, 3};
inline constexpr int priorityMarkWidth = 17;
/// The short line between a label and its "Any" or "pop" pill.
inline constexpr int pillLink = 16;

/// The least room between a label and a state, which an arrowhead needs.
inline constexpr int labelToState = 18;
inline constexpr int labelToLabel = 6;
/// States closer than this are drawn apart.
inline constexpr int stateToState = 8;
/// The room between states that have been kept apart.
inline constexpr int settledGap = 2 * stateToState;
/// The room left for edges beside a state that had to find its own place.
inline constexpr int roomyGap = 56;

/// Where the dot and arrow of an initial state go.
inline Rect initialMarkOf(const Rect& box) {
    return {box.left - 19, box.top - 9, box.left, box.top + 12};
}

} // namespace statewick::metrics

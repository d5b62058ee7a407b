#pragma once

#include "core/drawing/drawing.h"

// What a label says, and the shapes that its text can take.
namespace statewick::inline drawings {

/// With `isLastResort`, a transition that has no condition says "else".
std::vector<TextSpan> wordsOf(const ChartIndex& index, const Transition& transition, bool isLastResort);
/// The event, delay or guard that sets a transition off, with a mark for what that leaves out.
std::vector<TextSpan> eventsIn(std::vector<TextSpan> words);

/// A label at (0, 0), with its text wrapped at `width`.
LabelShape labelOf(const std::vector<TextSpan>& words, int priority, int width);

/// A way to wrap a label that breaks no name.
struct Wrapping {
    int width;
    Size size;
};

/// The usual wrapping, and then any that are narrower or lower.
std::vector<Wrapping> wrappingsOf(const TransitionShape& shape);

/// Cuts a label that is not a row down to its events, in the middle of its reserved room; or where it
/// is pinned, if only the whole label had no room there.
void shortenLabel(const ChartIndex& index, Drawing& drawing, int transition);

} // namespace statewick::inline drawings

#pragma once

#include "core/drawing/drawing.h"

// These line up the states and notes in `ids`. One that would then cover another slides along the other
// axis until it is clear. `drawing` is that of `index`.
namespace statewick::inline drawings {

/// The coordinate that an edit changes.
enum class LayoutAxis : std::uint8_t { X, Y };
enum class AlignedPart : std::uint8_t { Start, Middle, End };

Chart withAligned(const ChartIndex& index, const Drawing& drawing, const std::unordered_set<Id>& ids,
                  LayoutAxis axis, AlignedPart part);

/// Makes the gaps equal. The first and last stay, unless there is too little room between them.
Chart withDistributed(const ChartIndex& index, const Drawing& drawing, const std::unordered_set<Id>& ids,
                      LayoutAxis axis);

} // namespace statewick::inline drawings

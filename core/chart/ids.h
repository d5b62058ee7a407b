#pragma once

#include <string>
#include <string_view>

namespace statewick::inline charts {

/// Names an element for life, through renames and moves.
using Id = std::string;

/// An id for an element that the editor creates.
Id randomId();

/// An id for an element that its file gives none. The same seed gives the same id on every machine.
Id derivedId(std::string_view seed);

} // namespace statewick::inline charts

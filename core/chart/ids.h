#pragma once

#include <string>
#include <string_view>

namespace statewick {

/// Names an element for life, through renames and moves.
using Id = std::string;

/// For what the editor creates.
Id randomId();

/// For what a file leaves without one: the same on every reading, on every machine.
Id derivedId(std::string_view seed);

} // namespace statewick

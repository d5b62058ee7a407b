#pragma once

#include "core/chart/placements.h"
#include "core/runtime/definition/vocabulary.h"

#include <pugixml.hpp>

namespace statewick::importing {

/// The point that Qt Creator counts a state's children from, as seen from the state's corner.
struct QtOrigin {
    int x = 0;
    int y = 0;
};

QtOrigin qtOriginIn(pugi::xml_node state);

/// Where Qt Creator draws a state, and in what colour, if the file says. `origin` is its parent's.
std::optional<Placement> qtPlacementOf(pugi::xml_node state, StateKind kind, QtOrigin origin);

} // namespace statewick::importing

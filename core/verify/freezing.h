#pragma once

#include "core/verify/abstraction/way_out.h"

// What it means for a state to be frozen, and for a machine to be stuck.
namespace statewick::search {

/// Whether each active leaf is final, or lies in a state that rests.
bool isResting(const Definition& definition, const BitSet& active);

/// Its own transitions to other states. None if it cannot freeze, because it rests or is left at once.
std::vector<int> waysOutOf(const Definition& definition, StateIndex state);

/// That a transition with a target can be taken in the state, or inside it.
abstraction::Quest questToMoveOn(const Definition& definition, StateIndex state);
/// That the machine can take any transition at all.
abstraction::Quest questToGoOn(const Definition& definition);
/// That the condition of an `alwaysPossible` rule can come true.
abstraction::Quest questOfRule(const Definition& definition, int rule);

/// The transitions of other states by which a state can still be left from a node.
std::set<int> escapesFrom(const abstraction::AbstractGraph& graph, std::uint32_t node, StateIndex state);

} // namespace statewick::search

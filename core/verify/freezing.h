#pragma once

#include "core/verify/abstraction/way_out.h"

// What it means for a state to be frozen, and for a machine to be stuck.
namespace statewick::search {

/// Whether each active leaf is final, or lies in a state that rests.
bool isResting(const Definition& definition, const BitSet& active);

/// Whether it is its source's own transition to another state. A state that rests, or is left at once, has
/// none.
bool isWayOut(const Definition& definition, const Definition::Transition& transition);

/// That a transition with a target can be taken in the state, or inside it.
abstraction::Quest questToMoveOn(const Definition& definition, StateIndex state);
/// That the machine can take any transition at all, where no active state has a way out.
abstraction::Quest questToGoOn(const Definition& definition);
/// That the condition of an `alwaysPossible` rule can come true.
abstraction::Quest questOfRule(const Definition& definition, int rule);

/// The transitions of other states by which a state can still be left from a node.
std::set<int> escapesFrom(const abstraction::AbstractGraph& graph, std::uint32_t node, StateIndex state);

} // namespace statewick::search

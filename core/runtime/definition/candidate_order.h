#pragma once

#include "core/runtime/definition/state_tree.h"

#include <vector>

namespace statewick {

/// Fills `found` with the transitions that `leaf` tries, in order: interrupts from the outside in, and then
/// the others from the inside out. `offer(state, add)` calls `add(candidate, isInterrupt)` for those of one
/// state, in the order of the chart's list.
template <class Candidate, class Offer>
void listCandidates(const StateTree& tree, StateIndex leaf, std::vector<Candidate>& found,
                    const Offer& offer) {
    found.clear();
    for (StateIndex state = leaf; state != noState; state = tree.parent(state)) {
        std::ptrdiff_t interrupts = 0;
        offer(state, [&](const Candidate& candidate, bool isInterrupt) {
            found.insert(isInterrupt ? found.begin() + interrupts++ : found.end(), candidate);
        });
    }
}

} // namespace statewick

#pragma once

#include "core/runtime/machine/machine_state.h"

namespace statewick {

/// Handles an event without a scheduler, if simple guards decide it and it takes only simple moves. Returns
/// how many it took; or else nothing, and has changed nothing. Nobody may be watching the machine, which is
/// at rest.
inline std::optional<std::size_t> takeSimpleMoves(const Program::Column& column, MachineState& state) {
    constexpr std::size_t mostMoves = 8;
    const SimpleMove* moves[mostMoves];
    std::size_t count = 0;
    bool isSimple = true;
    Value* const variables = state.values.data();
    state.bits.forEachIn(column.listeners, [&](StateIndex leaf) {
        for (const Program::TransitionFacts* facts : column.of(leaf)) {
            if (!facts->needsOnlySimpleGuard || facts->simpleGuard.holds(variables)) {
                isSimple = isSimple && facts->simpleMove && count < mostMoves;
                moves[count++ % mostMoves] = facts->simpleMove;
                return;
            }
        }
    });
    if (!isSimple) {
        return std::nullopt;
    }
    const auto enter = [&](const SimpleMove& move, std::uint32_t firstAssignment) {
        state.bits.reset({move.word, move.exited});
        state.bits.set({move.word, move.entered});
        state.moves += move.entered != 0 ? 1 : 0;
        move.apply(firstAssignment, move.count, variables);
    };
    if (count == 1) {
        enter(*moves[0], 0);
        return count;
    }
    // All the actions come before any entry.
    for (const SimpleMove* move : std::span(moves, count)) {
        move->apply(0, move->firstOfEntries, variables);
    }
    for (const SimpleMove* move : std::span(moves, count)) {
        enter(*move, move->firstOfEntries);
    }
    return count;
}

} // namespace statewick

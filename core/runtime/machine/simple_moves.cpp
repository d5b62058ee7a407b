// The part of Program that finds the simple moves.
#include "core/runtime/machine/program.h"

#include <algorithm>

namespace statewick {
namespace {

/// Returns whether the whole block had shortcuts, and the move is still short.
bool appendShortcuts(PreparedBlock block, SimpleMove& move) {
    return std::ranges::all_of(block, [&move](const PreparedStatement& statement) {
        const bool fits = statement.shortcut && move.count < move.assignments.size();
        if (fits) {
            move.assignments[move.count++] = *statement.shortcut;
        }
        return fits;
    });
}

/// It must lie in one word, as it does if it has no exit work.
std::optional<SimpleMove> simplifyMove(const Definition& definition, const Program::TransitionFacts& facts) {
    // Two leaves can be active inside a domain that holds a parallel state, and their moves would conflict.
    for (StateIndex state = facts.domain; state != noState && state < definition.tree.end(facts.domain);
         ++state) {
        if (definition.isParallel(state)) {
            return std::nullopt;
        }
    }
    SimpleMove move{.word = facts.exited.word, .exited = facts.exited.bits};
    bool isSimple = appendShortcuts(facts.action, move);
    move.firstOfEntries = move.count;
    for (const Program::StateFacts* state : facts.entered) {
        isSimple = isSimple && !state->hasWorkAfterEntry && appendShortcuts(state->entry, move);
        move.entered |= state->bit.bits;
    }
    return isSimple ? std::optional(move) : std::nullopt;
}

} // namespace

void Program::findSimpleMoves() {
    if (m_features.eventless || m_features.leaveIf || m_features.workBeforeExits) {
        return;
    }
    for (TransitionFacts& facts : m_transitionFacts) {
        const bool mayBe = facts.needsOnlySimpleGuard && facts.hasNoExitWork && !facts.hasDynamicEntrySet;
        if (const std::optional<SimpleMove> move = mayBe ? simplifyMove(m_definition, facts) : std::nullopt) {
            facts.simpleMove = &m_simpleMoves.emplace_back(*move);
            m_features.simpleMoves = true;
        }
    }
}

} // namespace statewick

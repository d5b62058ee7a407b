#pragma once

#include "core/verify/abstraction/abstract_graph.h"

namespace statewick::abstraction {

/// Asks whether a goal always stays within reach while a state is active.
struct Quest {
    /// What a run means for it.
    enum class Outcome : std::uint8_t {
        Neutral,
        Reached,
        Perhaps, ///< it may be the goal, but nobody can count on that
        Left,    ///< the state was left first
    };

    /// Only the nodes in which it is active are judged.
    StateIndex scope = rootState;
    /// Whether the way must keep the scope active.
    bool staysInScope = false;
    std::function<Outcome(search::Words deeds)> outcomeOf = {};
    /// Whether a node needs no way out.
    std::function<bool(const AbstractGraph::Node&)> isExempt = {};
};

/// What a complete graph says of a quest.
struct WayOut {
    enum class Standing : std::uint8_t {
        Fine, ///< every machine there has a way, or is sure to leave the scope if the game lets it be
        Doubtful,
        Hopeless, ///< none has a way
    };

    /// Of each node. One that is not at rest is fine.
    std::vector<Standing> standings;

    bool isProven() const { return std::ranges::count(standings, Standing::Fine) == std::ssize(standings); }
};

/// Solves a game on the graph. The player picks events, answers, inputs and draws, against an opponent who
/// picks whatever the abstraction has left out. A loop counts as a way if some measure falls in it, since the
/// opponent cannot keep that up for ever.
WayOut findWayOut(const AbstractGraph& graph, const Quest& quest, search::Budget& budget);

} // namespace statewick::abstraction

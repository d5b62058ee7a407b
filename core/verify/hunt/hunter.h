#pragma once

#include "core/verify/abstraction/abstract_graph.h"
#include "core/verify/hunt/action_dealer.h"

#include <unordered_set>

namespace statewick::search {

/// Plays deep games on a real machine. It keeps each machine that shows something new, and goes on from
/// those, above all from the ones that an abstraction puts near its quarry.
class Hunter {
public:
    struct Quarry {
        /// Whether the last action has brought it about. It is asked often, and must be quick.
        std::function<bool(TrialGame&)> isSighted;
        /// Gets a short play, and the game at its end. Returns whether the hunt for it is over.
        std::function<bool(Play, TrialGame&)> take;
        /// If there is one: how far the machine is from it, at least.
        std::function<std::uint32_t(const Machine&)> distance = {};
        /// If there is one: a slower test, which the end of the play must pass too.
        std::function<bool(TrialGame&, const Action& last)> isReal = {};
        /// If there is one: whether the taking of another has not settled this too.
        std::function<bool()> isWanted = {};
        int falseAlarms = 0;
    };

    Hunter(const abstraction::Skeleton& skeleton, const Machine& origin, Budget& budget);

    /// Plays until it has done that much more work, or no quarry is left. It removes those that it has taken.
    void hunt(std::vector<Quarry>& quarries, std::int64_t work);
    /// Whether a state can stay active for a long time while the game sends nothing.
    bool canStayIdle(const Machine& machine, const Action& last, StateIndex state);

private:
    struct Camp {
        Machine machine;
        std::uint32_t parent;
        /// From the parent.
        std::vector<Action> actions;
        std::uint32_t visits = 0;
    };

    std::uint32_t chooseCamp(std::size_t quarry);
    void roam(std::vector<Quarry>& quarries, std::size_t followed);
    /// Whether few camps are as near to the quarry as the game is now.
    bool isAhead(const std::vector<Quarry>& quarries, std::size_t followed) const;
    /// Notes each pair of an active leaf and something else that holds. Returns whether one was new.
    bool noteNovelties();
    void measure(std::uint32_t camp, const std::vector<Quarry>& quarries);
    bool pursue(Quarry& quarry, std::vector<Action> actions);

    const abstraction::Skeleton& m_skeleton;
    abstraction::Precision m_precision;
    Budget& m_budget;
    ActionDealer m_dealer;
    TrialGame m_game;
    /// For replays, so that the hunt can go on where it was.
    TrialGame m_spare;
    std::deque<Camp> m_camps;
    std::unordered_set<std::uint64_t> m_known;
    std::vector<std::uint64_t> m_facts;
    std::uint64_t m_lastSummary = 0;
    bool m_hasSeenNovelty = false;
    /// For each quarry, the camps by their distance.
    std::vector<std::map<std::uint32_t, std::vector<std::uint32_t>>> m_nearest;
};

} // namespace statewick::search

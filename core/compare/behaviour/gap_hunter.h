#pragma once

#include "core/compare/behaviour/move_dealer.h"
#include "core/search/budget.h"

#include <deque>
#include <unordered_set>

namespace statewick::inline comparing {

/// Looks for a game in which two machines differ. It keeps each pair of machines that shows something new,
/// and plays on from those at random, as Go-Explore does.
class GapHunter {
public:
    using Moves = std::vector<Lockstep::Move>;

    GapHunter(Lockstep& game, search::Budget& budget);

    /// Plays a game from the start, and keeps its end to go on from.
    void follow(const Moves& moves);
    void hunt(std::int64_t moves, bool usesOwnWords);
    Lockstep::Gap gap() const { return m_gap; }
    /// A short game that ends in that gap. The lockstep is left at its end.
    Moves shortestGame();

private:
    struct Camp {
        Lockstep::Snapshot machines;
        std::size_t parent = 0;
        Moves moves = {};
        int visits = 0;
    };

    void roam(std::size_t camp);
    /// Adds the move to `moves`, which began at `camp`. Returns whether it showed something new.
    bool play(const Lockstep::Move& move, std::size_t camp, Moves& moves);
    bool noteNovelties();
    /// Cuts the moves off where the gap shows. False if it does not.
    bool replay(Moves& moves);

    Lockstep& m_game;
    search::Budget& m_budget;
    MoveDealer m_dealer;
    std::deque<Camp> m_camps;
    std::unordered_set<std::uint64_t> m_known;
    std::int64_t m_work = 0;
    Lockstep::Gap m_gap = Lockstep::Gap::None;
    Moves m_found;
};

} // namespace statewick::inline comparing

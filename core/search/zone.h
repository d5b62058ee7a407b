#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace statewick::search {

/// The clock guard and the resets of one move, as on an edge of a timed automaton. Clock 0 is now, and each
/// other one is the instant at which a timer, or the next tick, is due.
struct MoveTiming {
    enum class Delay : std::uint8_t { None, Any, Some };
    /// Where a clock comes from: an old clock that runs on; or, with clock 0, a new one due after `delay`.
    struct Source {
        int clock = 0;
        std::int64_t delay = 0;
    };
    static constexpr int mostClocks = 63;

    /// The time that passes before the move.
    Delay delay = Delay::None;
    /// A bit for each clock that is due at the move. The others are later.
    std::uint64_t due = 0;
    /// The clocks afterwards, from 1 on.
    std::vector<Source> clocks = {};

    bool isDue(int clock) const { return ((due >> clock) & 1) != 0; }
};

/// A convex set of clock values, as a difference-bound matrix (DBM) in canonical form: the tightest bound on
/// the difference of each pair of clocks, in whole milliseconds.
class Zone {
public:
    /// With no clock but now.
    Zone() = default;
    /// Takes what write() wrote.
    explicit Zone(std::span<const std::uint32_t> words);
    void write(std::vector<std::uint32_t>& words) const;
    /// Zone inclusion, for two zones as write() gives them.
    static bool includes(std::span<const std::uint32_t> outer, std::span<const std::uint32_t> inner);

    /// The number of clocks, clock 0 among them.
    int size() const { return m_size; }
    bool isEmpty() const { return m_isEmpty; }
    /// The most that `later - earlier` can be.
    std::int64_t bound(int later, int earlier) const { return m_bounds[later * m_size + earlier]; }
    /// Intersects the zone with `later - earlier <= most`.
    void constrain(int later, int earlier, std::int64_t most);

    /// Every set of clocks that can be the next to be due together, up to `most` of them.
    std::vector<std::uint64_t> nextDue(std::size_t most) const;
    /// The successor zone, at the instant of the move.
    Zone after(const MoveTiming& timing) const;
    /// The predecessor: the part of this zone from which the move can lead into `target` (null: anywhere).
    Zone before(const MoveTiming& timing, const Zone* target) const;
    /// The delay operation: adds all that follows by waiting, short of any clock being due.
    void letTimePass();
    bool includes(const Zone& other) const;
    /// Some part that is in none of `others`, which is empty if they cover all. Each piece that it looks at
    /// counts `piecesLeft` down, and below zero the result means nothing.
    Zone partOutside(std::span<const Zone> others, int& piecesLeft) const;

private:
    std::int64_t& at(int later, int earlier) { return m_bounds[later * m_size + earlier]; }
    /// With the instant of a move as one more clock.
    Zone withMove(MoveTiming::Delay delay) const;
    Zone during(const MoveTiming& timing) const;
    void placeMove(int clock, bool isDue);
    void collectDue(int clock, std::uint64_t due, std::size_t most, std::vector<std::uint64_t>& found) const;
    /// The zone over a new list of clocks, in which the clock `now` becomes clock 0.
    Zone projected(int now, std::span<const MoveTiming::Source> clocks) const;

    int m_size = 1;
    bool m_isEmpty = false;
    std::vector<std::int64_t> m_bounds{0};
};

} // namespace statewick::search

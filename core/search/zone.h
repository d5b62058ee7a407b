#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace statewick::search {

/// What one move asks of the clocks, and what it leaves of them. Clock 0 is now, and each other one is the
/// instant at which a timer, or the next tick, is due.
struct MoveTiming {
    enum class Delay : std::uint8_t { None, Any, Some };
    /// A clock that runs on; or with the clock 0, one that the move starts.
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

/// A set of settings of the clocks, as a tight bound on the difference of each pair in whole milliseconds.
class Zone {
public:
    /// With no clock but now.
    Zone() = default;
    /// Takes what write() wrote.
    explicit Zone(std::span<const std::uint32_t> words);
    void write(std::vector<std::uint32_t>& words) const;
    /// Of two written zones.
    static bool includes(std::span<const std::uint32_t> outer, std::span<const std::uint32_t> inner);

    /// Now is counted.
    int size() const { return m_size; }
    bool isEmpty() const { return m_isEmpty; }
    /// The most that `later - earlier` can be.
    std::int64_t bound(int later, int earlier) const { return m_bounds[later * m_size + earlier]; }
    void constrain(int later, int earlier, std::int64_t most);

    /// Every set of clocks that can be the next to be due together, up to `most` of them.
    std::vector<std::uint64_t> nextDue(std::size_t most) const;
    Zone after(const MoveTiming& timing) const;
    /// The part of this zone from which the passage can lead into `target`. Without one, anywhere.
    Zone before(const MoveTiming& timing, const Zone* target) const;
    /// Adds all that follows by waiting, short of any clock being due.
    void letTimePass();
    bool includes(const Zone& other) const;
    /// Some part that is in none of `others`, which is empty if they cover all. Each piece that it looks at
    /// uses up some `patience`, and with none left the result means nothing.
    Zone partOutside(std::span<const Zone> others, int& piecesLeft) const;

private:
    std::int64_t& at(int later, int earlier) { return m_bounds[later * m_size + earlier]; }
    /// With the instant of a move as one more clock.
    Zone withMove(MoveTiming::Delay delay) const;
    Zone during(const MoveTiming& timing) const;
    void placeMove(int clock, bool isDue);
    void collectDue(int clock, std::uint64_t due, std::size_t most, std::vector<std::uint64_t>& found) const;
    Zone projected(int now, std::span<const MoveTiming::Source> clocks) const;

    int m_size = 1;
    bool m_isEmpty = false;
    std::vector<std::int64_t> m_bounds{0};
};

} // namespace statewick::search

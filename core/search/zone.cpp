#include "core/search/zone.h"

#include <algorithm>

namespace statewick::search {
namespace {

/// Longer than any delay, and small enough to add.
constexpr std::int64_t unlimited = std::int64_t{1} << 40;

/// A clock after a move, in terms of those before it, among which `now` is the instant of the move.
MoveTiming::Source sourceOf(int clock, int now, std::span<const MoveTiming::Source> clocks) {
    const MoveTiming::Source source = clock == 0 ? MoveTiming::Source() : clocks[clock - 1];
    return source.clock == 0 ? MoveTiming::Source{now, source.delay} : source;
}

} // namespace

Zone::Zone(std::span<const std::uint32_t> words)
    : m_size(static_cast<int>(words[0])), m_bounds(words.size() - 1) {
    std::ranges::transform(words.subspan(1), m_bounds.begin(),
                           [](std::uint32_t word) { return static_cast<std::int32_t>(word); });
}

// No clock is due before now, or later than the longest delay, so every bound fits a word.
void Zone::write(std::vector<std::uint32_t>& words) const {
    words.assign(1, static_cast<std::uint32_t>(m_size));
    words.insert(words.end(), m_bounds.begin(), m_bounds.end());
}

bool Zone::includes(std::span<const std::uint32_t> outer, std::span<const std::uint32_t> inner) {
    return std::ranges::equal(outer, inner, [](std::uint32_t loose, std::uint32_t tight) {
        return static_cast<std::int32_t>(loose) >= static_cast<std::int32_t>(tight);
    });
}

void Zone::constrain(int later, int earlier, std::int64_t most) {
    if (m_isEmpty || most >= at(later, earlier)) {
        return;
    }
    m_isEmpty = most + at(earlier, later) < 0;
    for (int row = 0; row < m_size && !m_isEmpty; ++row) {
        const std::int64_t toEarlier = at(row, later) + most;
        for (int column = 0; column < m_size; ++column) {
            at(row, column) = (std::min)(at(row, column), toEarlier + at(earlier, column));
        }
    }
}

Zone Zone::withMove(MoveTiming::Delay delay) const {
    const int move = m_size;
    const std::int64_t least = delay == MoveTiming::Delay::Some ? 1 : 0;
    Zone wider;
    wider.m_size = m_size + 1;
    wider.m_bounds.assign(static_cast<std::size_t>(wider.m_size) * wider.m_size, 0);
    for (int row = 0; row < m_size; ++row) {
        std::copy_n(&m_bounds[row * m_size], m_size, &wider.at(row, 0));
        wider.at(row, move) = bound(row, 0) - least;
        wider.at(move, row) = bound(0, row) + (delay == MoveTiming::Delay::None ? 0 : unlimited);
    }
    return wider;
}

void Zone::placeMove(int clock, bool isDue) {
    const int move = m_size - 1;
    constrain(move, clock, isDue ? 0 : -1);
    if (isDue) {
        constrain(clock, move, 0);
    }
}

Zone Zone::during(const MoveTiming& timing) const {
    Zone wider = withMove(timing.delay);
    for (int clock = 1; clock < m_size; ++clock) {
        wider.placeMove(clock, timing.isDue(clock));
    }
    return wider;
}

std::vector<std::uint64_t> Zone::nextDue(std::size_t most) const {
    std::vector<std::uint64_t> found;
    withMove(MoveTiming::Delay::Any).collectDue(1, 0, most, found);
    return found;
}

void Zone::collectDue(int clock, std::uint64_t due, std::size_t most,
                      std::vector<std::uint64_t>& found) const {
    if (m_isEmpty || found.size() == most) {
        return;
    }
    if (clock == m_size - 1) {
        found.insert(found.end(), due == 0 ? 0 : 1, due);
        return;
    }
    for (const bool isDue : {false, true}) {
        Zone narrower = *this;
        narrower.placeMove(clock, isDue);
        narrower.collectDue(clock + 1, due | (isDue ? std::uint64_t{1} << clock : 0), most, found);
    }
}

Zone Zone::projected(int now, std::span<const MoveTiming::Source> clocks) const {
    Zone seen;
    seen.m_isEmpty = m_isEmpty;
    seen.m_size = static_cast<int>(clocks.size()) + 1;
    seen.m_bounds.resize(static_cast<std::size_t>(seen.m_size) * seen.m_size);
    for (int row = 0; row < seen.m_size; ++row) {
        for (int column = 0; column < seen.m_size; ++column) {
            const MoveTiming::Source later = sourceOf(row, now, clocks);
            const MoveTiming::Source earlier = sourceOf(column, now, clocks);
            seen.at(row, column) = bound(later.clock, earlier.clock) + later.delay - earlier.delay;
        }
    }
    return seen;
}

Zone Zone::after(const MoveTiming& timing) const {
    return during(timing).projected(m_size, timing.clocks);
}

Zone Zone::before(const MoveTiming& timing, const Zone* target) const {
    Zone wider = during(timing);
    for (int row = 0; target && row < target->m_size; ++row) {
        for (int column = 0; column < target->m_size; ++column) {
            const MoveTiming::Source later = sourceOf(row, m_size, timing.clocks);
            const MoveTiming::Source earlier = sourceOf(column, m_size, timing.clocks);
            wider.constrain(later.clock, earlier.clock,
                            target->bound(row, column) - later.delay + earlier.delay);
        }
    }
    std::vector<MoveTiming::Source> own;
    for (int clock = 1; clock < m_size; ++clock) {
        own.push_back({clock});
    }
    return wider.projected(0, own);
}

void Zone::letTimePass() {
    for (int clock = 1; clock < m_size; ++clock) {
        at(0, clock) = -1;
        for (int other = 1; other < m_size; ++other) {
            at(0, clock) = (std::min)(at(0, clock), at(other, clock) - 1);
        }
    }
}

bool Zone::includes(const Zone& other) const {
    return std::ranges::equal(m_bounds, other.m_bounds, std::greater_equal());
}

Zone Zone::partOutside(std::span<const Zone> others, int& piecesLeft) const {
    if (m_isEmpty || others.empty() || --piecesLeft < 0) {
        return *this;
    }
    const Zone& other = others.back();
    const std::span<const Zone> remaining = others.first(others.size() - 1);
    Zone common = *this;
    for (int cell = 0; cell < m_size * m_size; ++cell) {
        common.constrain(cell / m_size, cell % m_size, other.m_bounds[cell]);
    }
    if (common.m_isEmpty) {
        return partOutside(remaining, piecesLeft);
    }
    // Each bound of the other zone that is tighter cuts off a piece.
    Zone rest = *this;
    for (int cell = 0; cell < m_size * m_size; ++cell) {
        if (other.m_bounds[cell] < rest.m_bounds[cell]) {
            Zone piece = rest;
            piece.constrain(cell % m_size, cell / m_size, -other.m_bounds[cell] - 1);
            if (piece = piece.partOutside(remaining, piecesLeft); !piece.m_isEmpty) {
                return piece;
            }
            rest.constrain(cell / m_size, cell % m_size, other.m_bounds[cell]);
        }
    }
    rest.m_isEmpty = true;
    return rest;
}

} // namespace statewick::search

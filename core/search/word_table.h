#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace statewick::search {

using Words = std::span<const std::uint32_t>;

inline constexpr std::uint32_t noEntry = UINT32_MAX;

/// Numbers distinct rows of words, from 0 in the order in which they come.
class WordTable {
public:
    /// With a width, every row has it, and takes less room.
    explicit WordTable(std::size_t width = 0) : m_width(width), m_slots(firstSlots) {}

    static std::uint64_t hashOf(Words row) {
        std::uint64_t hash = 0;
        for (const std::uint32_t word : row) {
            hash = (hash ^ word) * 0x9E3779B97F4A7C15;
            hash ^= hash >> 32;
        }
        return hash * 0xD6E8FEB86659FD93;
    }

    std::uint32_t size() const { return m_size; }
    std::size_t bytes() const;
    /// Good until the next row is added.
    Words operator[](std::uint32_t entry) const {
        return m_width > 0 ? Words(m_words).subspan(entry * m_width, m_width)
                           : Words(m_words).subspan(m_starts[entry], m_starts[entry + 1] - m_starts[entry]);
    }

    /// Starts to fetch the memory that find() will read.
    void expect([[maybe_unused]] std::uint64_t hash) const {
#ifdef __GNUC__
        __builtin_prefetch(&m_slots[hash >> m_shift]);
#endif
    }
    std::uint32_t find(Words row, std::uint64_t hash) const {
        const auto tag = static_cast<std::uint32_t>(hash >> 32);
        for (std::size_t at = hash >> m_shift;; at = (at + 1) & (m_slots.size() - 1)) {
            const Slot slot = m_slots[at];
            if (slot.entry == noEntry || (slot.tag == tag && isSame((*this)[slot.entry], row))) {
                return slot.entry;
            }
        }
    }
    std::uint32_t find(Words row) const { return find(row, hashOf(row)); }
    /// For a row that is not there yet.
    std::uint32_t add(Words row, std::uint64_t hash);
    std::uint32_t findOrAdd(Words row);

    /// Rows are mostly a few words, for which this beats a call of memcmp.
    static bool isSame(Words first, Words second) {
        return std::ranges::equal(first, second, [](std::uint32_t left, std::uint32_t right) { return left == right; });
    }

private:
    /// The tag is the top of the hash, which also places the slot, so growing needs no row.
    struct Slot {
        std::uint32_t tag = 0;
        std::uint32_t entry = noEntry;
    };
    static constexpr int firstBits = 6;
    static constexpr std::size_t firstSlots = std::size_t{1} << firstBits;

    void place(Slot slot);

    std::size_t m_width;
    std::uint32_t m_size = 0;
    int m_shift = 64 - firstBits;
    std::vector<Slot> m_slots;
    std::vector<std::uint32_t> m_words;
    std::vector<std::size_t> m_starts{0};
};

} // namespace statewick::search

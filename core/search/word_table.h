#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace statewick::search {

using Words = std::span<const std::uint32_t>;

inline constexpr std::uint32_t noEntry = UINT32_MAX;

/// A hash table that interns rows of words: it numbers the distinct ones from 0, as they come.
class WordTable {
public:
    /// With a width, every row has it, and takes less room. Each can then have a payload of `payloadWidth`
    /// words, which lies beside it in memory and is no part of what is compared.
    explicit WordTable(std::size_t width = 0, std::size_t payloadWidth = 0)
        : m_width(width), m_stride(width + payloadWidth), m_slots(std::size_t{1} << firstBits) {}

    static std::uint64_t hashOf(Words row) {
        std::uint64_t hash = 0;
        for (const std::uint32_t word : row) {
            hash = (hash ^ word) * 0x9E3779B97F4A7C15;
            hash ^= hash >> 32;
        }
        return hash * 0xD6E8FEB86659FD93;
    }

    std::uint32_t size() const { return m_size; }
    std::size_t bytes() const { return m_slots.size() * sizeof(std::uint32_t) + m_blockBytes; }
    /// The row of an entry, which is good until the next row is added.
    Words operator[](std::uint32_t entry) const {
        const Block& block = m_blocks[entry / rowsInBlock];
        const std::size_t row = entry % rowsInBlock;
        if (m_width > 0) {
            return {block.words.data() + row * m_stride, m_width};
        }
        return {block.words.data() + block.starts[row], block.words.data() + block.starts[row + 1]};
    }
    Words payloadOf(std::uint32_t entry) const {
        return {(*this)[entry].data() + m_width, m_stride - m_width};
    }

    /// Starts to fetch the slot that a look-up begins at.
    void prefetchSlot(std::uint64_t hash) const { prefetch(&m_slots[hash >> m_shift]); }
    /// The entry that most likely has the hash, if any may. It starts to fetch its row.
    std::uint32_t guess(std::uint64_t hash) const {
        const std::uint32_t entry = probe(hash, [](std::uint32_t) { return true; });
        if (entry != noEntry) {
            prefetch((*this)[entry].data());
        }
        return entry;
    }
    std::uint32_t find(Words row, std::uint64_t hash) const {
        return probe(hash, [&](std::uint32_t entry) { return isSame((*this)[entry], row); });
    }
    std::uint32_t find(Words row) const { return find(row, hashOf(row)); }
    /// For a row that is not there yet. If memory runs out, the table stays as it was.
    std::uint32_t add(Words row, std::uint64_t hash, Words payload = {});
    std::uint32_t findOrAdd(Words row);

    /// Rows are mostly a few words, for which this beats a call of memcmp.
    static bool isSame(Words first, Words second) {
        if (first.size() != second.size()) {
            return false;
        }
        for (std::size_t word = 0; word < second.size(); ++word) {
            if (first[word] != second[word]) {
                return false;
            }
        }
        return true;
    }

private:
    /// Rows are kept in blocks, so that growing never holds them twice.
    struct Block {
        std::vector<std::uint32_t> words;
        /// Without a width: where each row begins, and the last ends.
        std::vector<std::size_t> starts{0};
    };
    static constexpr std::uint32_t rowsInBlock = 4096;
    static constexpr int firstBits = 6;

    std::uint32_t mask() const { return static_cast<std::uint32_t>(m_slots.size() - 1); }
    static void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
        __builtin_prefetch(address);
#endif
    }
    /// The first entry that may have the hash and passes the test.
    template <class Test>
    std::uint32_t probe(std::uint64_t hash, Test test) const {
        const std::uint32_t lowBits = mask();
        for (std::size_t at = hash >> m_shift; m_slots[at] != 0; at = (at + 1) & lowBits) {
            const std::uint32_t entry = (m_slots[at] & lowBits) - 1;
            if ((m_slots[at] ^ static_cast<std::uint32_t>(hash)) <= lowBits && test(entry)) {
                return entry;
            }
        }
        return noEntry;
    }
    void place(std::uint32_t entry, std::uint64_t hash);
    void grow();

    std::size_t m_width;
    std::size_t m_stride;
    std::uint32_t m_size = 0;
    int m_shift = 64 - firstBits;
    /// Open addressing: 0, or an entry plus one in the bits of mask() and more of its hash in the others.
    std::vector<std::uint32_t> m_slots;
    std::vector<Block> m_blocks;
    std::size_t m_blockBytes = 0;
};

} // namespace statewick::search

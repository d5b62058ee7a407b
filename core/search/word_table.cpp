#include "core/search/word_table.h"

#include <array>
#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace statewick::search {
namespace {

/// Returns by how many bytes it grew.
template <class Item>
std::size_t makeRoom(std::vector<Item>& list, std::size_t more) {
    const std::size_t before = list.capacity();
    if (list.size() + more > before) {
        list.reserve((std::max)(2 * list.size(), list.size() + more));
    }
    return (list.capacity() - before) * sizeof(Item);
}

/// Look-ups fall anywhere, so on small pages nearly each one would miss the processor's table of pages.
std::vector<std::uint32_t> emptySlots(std::size_t count) {
    std::vector<std::uint32_t> slots;
    slots.reserve(count);
#if defined(__linux__) && defined(MADV_HUGEPAGE)
    constexpr std::size_t hugePage = std::size_t{2} << 20;
    void* start = slots.data();
    std::size_t bytes = count * sizeof(std::uint32_t);
    if (std::align(hugePage, hugePage, start, bytes)) {
        madvise(start, bytes / hugePage * hugePage, MADV_HUGEPAGE);
    }
#endif
    slots.resize(count);
    return slots;
}

} // namespace

void WordTable::place(std::uint32_t entry, std::uint64_t hash) {
    std::size_t at = hash >> m_shift;
    while (m_slots[at] != 0) {
        at = (at + 1) & mask();
    }
    m_slots[at] = (static_cast<std::uint32_t>(hash) & ~mask()) | (entry + 1);
}

void WordTable::grow() {
    constexpr std::uint32_t atOnce = 32;
    m_slots = emptySlots(2 * m_slots.size());
    --m_shift;
    std::array<std::uint64_t, atOnce> hashes{};
    for (std::uint32_t first = 0; first < m_size; first += atOnce) {
        const std::uint32_t count = (std::min)(atOnce, m_size - first);
        for (std::uint32_t index = 0; index < count; ++index) {
            hashes[index] = hashOf((*this)[first + index]);
            prefetchSlot(hashes[index]);
        }
        for (std::uint32_t index = 0; index < count; ++index) {
            place(first + index, hashes[index]);
        }
    }
}

std::uint32_t WordTable::add(Words row, std::uint64_t hash, Words payload) {
    if (m_size >= m_slots.size() / 2) {
        grow();
    }
    if (m_size / rowsInBlock == m_blocks.size()) {
        m_blocks.emplace_back();
    }
    Block& block = m_blocks.back();
    m_blockBytes += makeRoom(block.words, row.size() + payload.size());
    if (m_width == 0) {
        m_blockBytes += makeRoom(block.starts, 1);
        block.starts.push_back(block.words.size() + row.size());
    }
    // For so few words, this beats a call of memmove.
    for (const std::uint32_t word : row) {
        block.words.push_back(word);
    }
    if (!payload.empty()) {
        block.words.insert(block.words.end(), payload.begin(), payload.end());
    }
    place(m_size, hash);
    return m_size++;
}

std::uint32_t WordTable::findOrAdd(Words row) {
    const std::uint64_t hash = hashOf(row);
    const std::uint32_t known = find(row, hash);
    return known != noEntry ? known : add(row, hash);
}

} // namespace statewick::search

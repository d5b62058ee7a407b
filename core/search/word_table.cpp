#include "core/search/word_table.h"

#include <utility>

namespace statewick::search {

std::size_t WordTable::bytes() const {
    return m_slots.size() * sizeof(Slot) + m_words.capacity() * sizeof(std::uint32_t) +
           m_starts.capacity() * sizeof(std::size_t);
}

void WordTable::place(Slot slot) {
    std::size_t at = slot.tag >> (m_shift - 32);
    while (m_slots[at].entry != noEntry) {
        at = (at + 1) & (m_slots.size() - 1);
    }
    m_slots[at] = slot;
}

std::uint32_t WordTable::add(Words row, std::uint64_t hash) {
    if (m_size >= m_slots.size() / 4 * 3) {
        const std::vector<Slot> old = std::exchange(m_slots, std::vector<Slot>(2 * m_slots.size()));
        --m_shift;
        for (const Slot slot : old) {
            if (slot.entry != noEntry) {
                place(slot);
            }
        }
    }
    for (const std::uint32_t word : row) {
        m_words.push_back(word);
    }
    if (m_width == 0) {
        m_starts.push_back(m_words.size());
    }
    place({static_cast<std::uint32_t>(hash >> 32), m_size});
    return m_size++;
}

std::uint32_t WordTable::findOrAdd(Words row) {
    const std::uint64_t hash = hashOf(row);
    const std::uint32_t known = find(row, hash);
    return known != noEntry ? known : add(row, hash);
}

} // namespace statewick::search

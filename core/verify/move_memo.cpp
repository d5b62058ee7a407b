#include "core/verify/move_memo.h"

namespace statewick::search {

MoveMemo::MoveMemo(const SuccessorGenerator& generator, std::size_t mostBytes)
    : m_generator(generator), m_groupCount(generator.groupCount()), m_mostBytes(mostBytes / 2),
      m_mostSlots(m_mostBytes / (sizeof(Use) + generator.codec().width() * sizeof(std::uint32_t))),
      m_row(generator.codec().width()), m_payload(FirstChange + 1 + m_row.size()),
      m_rows(m_row.size(), m_payload.size()) {}

void MoveMemo::beginGroup(std::size_t group) {
    const std::size_t slot = slotOf(m_generator.key(), group);
    m_isNoting = slot < m_mostSlots && useOf(slot) != Use::Never;
    m_hasRun = false;
    m_noted = {};
    m_notedChanges.clear();
}

void MoveMemo::appendRun() {
    const bool isAlwaysEnabled = m_generator.move().isAlwaysEnabled;
    m_hasRun = true;
    m_noted.edges += m_generator.observer().taken.empty() ? 0 : 1;
    m_noted.makesProgress |= isAlwaysEnabled && m_generator.makesProgress();
    if (!m_generator.leadsElsewhere()) {
        return;
    }
    const Words target = m_generator.target();
    m_notedChanges.push_back(isAlwaysEnabled ? 1 : 0);
    for (std::size_t word = 0; word < target.size(); ++word) {
        m_notedChanges.push_back(target[word] ^ m_generator.key()[word]);
    }
    // One group may not crowd out all the others.
    constexpr std::size_t mostWordsOfAGroup = 1U << 14;
    m_isNoting = m_notedChanges.size() <= mostWordsOfAGroup;
}

void MoveMemo::keepGroup(std::size_t group) {
    if (!m_isNoting) {
        return;
    }
    const std::size_t slot = slotOf(m_generator.key(), group);
    if (slot >= m_uses.size()) {
        m_masks.resize((slot + 1) * m_row.size());
        m_uses.resize(slot + 1, Use::Unknown);
    }
    if (!m_hasRun) {
        m_uses[slot] = Use::Empty;
        return;
    }
    const std::span<std::uint32_t> mask = std::span(m_masks).subspan(slot * m_row.size(), m_row.size());
    const bool isWhole = m_generator.codec().widenMask(mask, m_generator.observer().touched);
    m_uses[slot] = isWhole ? Use::Never : Use::LookUp;
    if (!isWhole) {
        addEntry(slot);
    }
}

void MoveMemo::addEntry(std::size_t slot) {
    m_payload[Edges] = m_noted.edges;
    m_payload[MakesProgress] = m_noted.makesProgress ? 1 : 0;
    m_payload[Size] = static_cast<std::uint32_t>(m_notedChanges.size());
    if (FirstChange + m_notedChanges.size() <= m_payload.size()) {
        std::ranges::copy(m_notedChanges, m_payload.begin() + FirstChange);
    } else {
        m_payload[FirstChange] = static_cast<std::uint32_t>(m_longChanges.size());
        m_longChanges.insert(m_longChanges.end(), m_notedChanges.begin(), m_notedChanges.end());
    }
    const Words row = rowFor(m_generator.key(), slot);
    m_rows.add(row, WordTable::hashOf(row), m_payload);
    if (bytesOfEntries() > m_mostBytes) {
        makeRoom();
    }
}

/// Forgets every entry, and gives up for good if they were hardly used.
void MoveMemo::makeRoom() {
    if (m_recalls - std::exchange(m_recallsWhenCleared, m_recalls) < m_rows.size()) {
        m_mostSlots = 0;
        std::ranges::replace(m_uses, Use::LookUp, Use::Never);
    }
    m_rows = WordTable(m_row.size(), m_payload.size());
    m_longChanges = Key();
}

std::size_t MoveMemo::bytesOfEntries() const {
    return m_rows.bytes() + m_longChanges.capacity() * sizeof(std::uint32_t);
}

std::size_t MoveMemo::bytes() const {
    return bytesOfEntries() + m_uses.capacity() * sizeof(Use) + m_masks.capacity() * sizeof(std::uint32_t);
}

} // namespace statewick::search

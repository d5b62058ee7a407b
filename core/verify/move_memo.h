#pragma once

#include "core/search/successor_generator.h"

namespace statewick::search {

/// Memoises the successors of each group of moves, so that the step function is not run again for them.
///
/// Take two states with one control state and zone, which agree on every variable that is named in the code
/// that the runs from the first went through. The runs from the second go through the same code and change
/// the same bits, whatever the other variables hold.
class MoveMemo {
public:
    struct Outcome {
        /// How many of the runs took a transition.
        std::uint32_t edges = 0;
        /// Whether a move that is enabled throughout the zone took a transition or changed a variable.
        bool makesProgress = false;
        /// For each run that led elsewhere: Move::isAlwaysEnabled, then the target's key XOR this key.
        Words changes = {};
    };

    /// It keeps to about `mostBytes`; with none, it remembers nothing.
    MoveMemo(const SuccessorGenerator& generator, std::size_t mostBytes);

    /// Whether the group is known to have no moves in that state.
    bool isEmpty(Words key, std::size_t group) const { return useOf(slotOf(key, group)) == Use::Empty; }
    std::optional<Outcome> recall(Words key, std::size_t group) {
        const std::size_t slot = slotOf(key, group);
        const std::uint32_t entry = useOf(slot) == Use::LookUp ? m_rows.find(rowFor(key, slot)) : noEntry;
        if (entry == noEntry) {
            return std::nullopt;
        }
        ++m_recalls;
        const Words payload = m_rows.payloadOf(entry);
        const Words room = payload.subspan(FirstChange, 1 + key.size());
        const Words changes =
            payload[Size] <= room.size() ? room : Words(m_longChanges).subspan(room.front());
        return Outcome{payload[Edges], payload[MakesProgress] != 0, changes.first(payload[Size])};
    }

    /// Comes before the runs of a group that could not be recalled.
    void beginGroup(std::size_t group);
    /// Notes the run that the generator has just made.
    void noteRun() {
        if (m_isNoting) {
            appendRun();
        }
    }
    /// Stores the noted runs. Call it only if every run of the group was made, with no choice left untried.
    void keepGroup(std::size_t group);

    std::int64_t recalls() const { return m_recalls; }
    std::size_t bytes() const;

private:
    /// What is known of one slot, which is one group under one control state.
    enum class Use : std::uint8_t {
        Unknown,
        Empty,
        LookUp,
        Never, ///< it touches every variable, so no state could repeat another's runs
    };
    /// The words of an entry's payload. It holds one change, or else an index into `m_longChanges`.
    enum PayloadWord : std::uint8_t { Edges, MakesProgress, Size, FirstChange };

    std::size_t slotOf(Words key, std::size_t group) const {
        return key[StateCodec::controlWord] * m_groupCount + group;
    }
    Use useOf(std::size_t slot) const { return slot < m_uses.size() ? m_uses[slot] : Use::Unknown; }
    /// The key, with the slot in place of the control state, and only the variables that it touches.
    Words rowFor(Words key, std::size_t slot) {
        for (std::size_t word = StateCodec::controlWord + 1; word < key.size(); ++word) {
            m_row[word] = key[word] & m_masks[slot * key.size() + word];
        }
        m_row[StateCodec::controlWord] = static_cast<std::uint32_t>(slot);
        return Words(m_row).first(key.size());
    }
    void appendRun();
    void addEntry(std::size_t slot);
    std::size_t bytesOfEntries() const;
    void makeRoom();

    const SuccessorGenerator& m_generator;
    std::size_t m_groupCount;
    std::size_t m_mostBytes;
    std::size_t m_mostSlots;
    std::vector<Use> m_uses;
    /// A key's worth of words for each slot. A mask only grows, so what was kept under a smaller one holds.
    Key m_masks;
    Key m_row;
    Key m_payload;

    WordTable m_rows;
    Key m_longChanges;
    std::int64_t m_recalls = 0;
    std::int64_t m_recallsWhenCleared = 0;

    // Of the group that is being run.
    bool m_isNoting = false;
    bool m_hasRun = false;
    Outcome m_noted;
    Key m_notedChanges;
};

} // namespace statewick::search

#pragma once

#include "core/search/explorer.h"

#include <deque>

namespace statewick::search {

/// The states that a search has found, each with the one that it was reached from. The origin is number 0.
class StateSpace {
public:
    StateSpace(const Explorer& explorer, Words origin);

    std::uint32_t size() const { return m_keys.size(); }
    std::size_t bytes() const;
    const WordTable& keys() const { return m_keys; }
    std::uint32_t add(Words key, std::uint64_t hash, std::uint32_t parent);
    void setParent(std::uint32_t state, std::uint32_t parent) { m_parents[state] = parent; }
    std::uint32_t parentOf(std::uint32_t state) const { return m_parents[state]; }

    // A state need not be searched if another is the same but for a zone that includes its own.
    /// Lets a state stand in for others from now on.
    void letCover(std::uint32_t state);
    std::uint32_t findCover(Words key);

    /// Why the search has stopped, and what has made the space so large. It loads states into the explorer.
    std::string explainStop(const Budget& budget, Explorer& explorer) const;

private:
    std::string adviseBounds(Explorer& explorer) const;
    Words withoutZone(Words key);

    const StateCodec& m_codec;
    WordTable m_keys;
    std::deque<std::uint32_t> m_parents;
    /// Keys without their zones; and for each, a chain of the states whose zones no other includes.
    WordTable m_families;
    std::vector<std::uint32_t> m_firstCover;
    std::vector<std::uint32_t> m_nextCover;
    Key m_scratch;
};

} // namespace statewick::search

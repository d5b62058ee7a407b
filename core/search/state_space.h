#pragma once

#include "core/search/successor_generator.h"

#include <deque>

namespace statewick::search {

/// The states that a search has found, each with the one that it was reached from. The origin is number 0.
class StateSpace {
public:
    StateSpace(const SuccessorGenerator& generator, Words origin);

    std::uint32_t size() const { return m_keys.size(); }
    std::size_t bytes() const;
    const WordTable& keys() const { return m_keys; }
    std::uint32_t add(Words key, std::uint64_t hash, std::uint32_t parent);
    void setParent(std::uint32_t state, std::uint32_t parent) { m_parents[state] = parent; }
    std::uint32_t parentOf(std::uint32_t state) const { return m_parents[state]; }

    /// Lets a state subsume those that are the same but for a zone inside its own. They need not be searched.
    void addSubsumer(std::uint32_t state);
    /// A state that subsumes the key, or noEntry.
    std::uint32_t findSubsumer(Words key);

    /// Why the search has stopped, and what has made the space so large. It loads states into the generator.
    std::string explainStop(const Budget& budget, SuccessorGenerator& generator) const;

private:
    std::string adviseBounds(SuccessorGenerator& generator) const;
    Words withoutZone(Words key);

    const StateCodec& m_codec;
    WordTable m_keys;
    std::deque<std::uint32_t> m_parents;
    /// Keys without their zones; and for each, a linked list of the states whose zones no other includes.
    WordTable m_discreteStates;
    std::vector<std::uint32_t> m_firstSubsumer;
    std::vector<std::uint32_t> m_nextSubsumer;
    Key m_scratch;
};

} // namespace statewick::search

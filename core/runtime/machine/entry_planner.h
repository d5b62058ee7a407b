#pragma once

#include "core/runtime/machine/program.h"

namespace statewick {

/// Works out which states a transition enters, in document order: SCXML's computeEntrySet.
class EntryPlanner {
public:
    /// `bits` are a machine's; without them no history can be followed. `scratch` is overwritten.
    EntryPlanner(const Program& program, const BitSet* bits, std::vector<StateIndex>& scratch)
        : m_program(program), m_definition(program.definition()), m_bits(bits), m_targets(scratch) {}

    /// The targets, with each history replaced by what it stands for. The result is a view of `scratch`.
    std::span<const StateIndex> effectiveTargets(std::span<const StateIndex> targets);

    /// Appends all that is entered below `domain`. With no targets, that is its initial states.
    void computeEntrySet(StateIndex domain, std::span<const StateIndex> targets,
                         std::vector<StateIndex>& entered);

    /// Whether the answer depended on a history.
    bool metHistory() const { return m_metHistory; }

private:
    void appendEffective(std::span<const StateIndex> targets);
    void appendRemembered(StateIndex history);
    void enterBelow(StateIndex state, std::size_t begin, std::size_t end, std::vector<StateIndex>& entered);

    const Program& m_program;
    const Definition& m_definition;
    const BitSet* m_bits;
    /// A stack of sorted runs, one for each level that is being planned.
    std::vector<StateIndex>& m_targets;
    bool m_metHistory = false;
};

} // namespace statewick

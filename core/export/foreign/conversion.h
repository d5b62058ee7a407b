#pragma once

#include "core/export/foreign/foreign_export.h"

#include <bitset>
#include <unordered_map>

namespace statewick::foreign {

/// What every step of one export shares: the chart as it was written, the losses so far, and a bound on work.
class Conversion {
public:
    using Notes = std::vector<std::string>;

    explicit Conversion(const Definition& original);

    const Definition& original() const { return m_original; }

    // These record a loss, unless it is a repeat. The root stands for the chart.
    void lose(StateIndex state, std::string message);
    void lose(const Definition::Transition& transition, std::string message);
    /// As lose(), for a transition that is not written at all. Its note goes on its source.
    void leaveOut(const Definition::Transition& transition, const std::string& message);

    void addCaveat(std::string message);
    void addCaveat(StateIndex state, std::string message);
    void addCaveat(const Definition::Transition& transition, std::string message);

    const Notes& notesOn(StateIndex state) const { return m_stateNotes[state]; }
    Notes notesOn(const Definition::Transition& transition) const;

    ForeignExport finish(std::string text) {
        return {std::move(text), std::move(m_losses), std::move(m_caveats)};
    }

    /// Whether the code has such an operation, or a named guard or action that it uses has.
    bool uses(const Node& code, Op op) const { return operationsIn(code)[static_cast<std::size_t>(op)]; }
    bool uses(const SharedCode& code, Op op) const { return code && uses(code->tree, op); }
    bool usesRandomness(const SharedCode& code) const {
        return uses(code, Op::Random) || uses(code, Op::Chance);
    }

    /// Copying a transition to many states, or writing out named code, can multiply a chart's size. This
    /// counts the bytes that such work adds, and returns whether the export is still within its bound.
    bool spend(std::size_t bytes);
    bool isTooLarge() const;

private:
    using Operations = std::bitset<Spelling<Op>::words.size()>;

    Operations operationsIn(const Node& code) const;

    const Definition& m_original;
    std::vector<ExportLoss> m_losses;
    std::vector<ExportLoss> m_caveats;
    std::vector<Notes> m_stateNotes;
    std::unordered_map<std::string, Notes> m_transitionNotes;
    mutable std::unordered_map<const Code*, Operations> m_namedOperations;
    std::size_t m_spent = 0;
};

} // namespace statewick::foreign

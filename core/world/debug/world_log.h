#pragma once

#include "core/debug/journal.h"
#include "core/world/round.h"

namespace statewick::inline worlds {

/// Turns what a world's agents report into rows of a journal, few enough to read and to keep.
class WorldLog {
public:
    explicit WorldLog(Journal& journal) : m_journal(journal) {}

    void beginInput();
    /// The row limit for World::DebugHooks, which is 0 once this input has filled its share of the log.
    std::size_t mostRowsOfABatch() const;

    void add(const AgentRow& row) { m_round.push_back(row); }
    void addOwn(std::int64_t time, std::string title, std::string outcome,
                const Value& agent = Value::nobody());
    /// Adds a row for a fault of the world, unless it repeats the last one of this input.
    void addFault(std::int64_t time, const std::string& message);
    /// Adds a row where a scenario did not get what it expected.
    void addFailure(std::int64_t time, std::string title, const std::string& message);
    /// Writes what has been added, as the rows of this stop.
    void endRound(std::int64_t stop);
    /// `faults` are all those of the input, for when their own rows are left out.
    void endInput(std::int64_t time, std::int64_t stop, const std::vector<std::string>& faults);

private:
    void foldUneventful();

    Journal& m_journal;
    std::vector<AgentRow> m_round;
    std::size_t m_rowsOfInput = 0;
    std::string m_lastFault;
};

} // namespace statewick::inline worlds

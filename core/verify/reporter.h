#pragma once

#include "core/search/trace.h"
#include "core/verify/breadth_first_search.h"
#include "core/verify/finding_writer.h"

namespace statewick::search {

/// Turns what the exact search saw into findings, each with the shortest way there. One is only made once
/// that has replayed.
class Reporter {
public:
    Reporter(BreadthFirstSearch& bfs, std::function<void(Finding)> found);

    /// Faults, and broken `always`, `never` and `handled` rules.
    void reportSafety();
    void reportGuardGaps();
    // Each returns whether the search has settled that there is no such place, given that it was complete.
    bool reportStuck();
    bool reportAlwaysPossible(int rule);
    /// Whether a real machine meets a `possible` rule where the search did.
    bool doesMeet(int rule);

private:
    void reportFault(const BreadthFirstSearch::Witness<Fault>& witness);
    void reportRefusal(const BreadthFirstSearch::Witness<Refusal>& witness);
    void reportBrokenCondition(int rule);

    std::optional<Play> playTo(std::uint32_t state, const Zone& part, const Trace::RunTest& lastRun);
    void add(FindingWriter::Draft draft, const std::optional<Play>& play);
    void addDeadEnd(FindingWriter::Draft draft, const Liveness::DeadEnd& deadEnd);

    BreadthFirstSearch& m_bfs;
    SuccessorGenerator& m_generator;
    const Definition& m_definition;
    FindingWriter m_writer;
    std::function<void(Finding)> m_found;
    /// Whether the last play went by a guess at a time. It replays, but what the search says beyond that may
    /// not hold.
    bool m_isPlayGuessed = false;
};

} // namespace statewick::search

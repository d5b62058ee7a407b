#pragma once

#include "core/search/trace.h"
#include "core/verify/breadth_first_search.h"
#include "core/verify/verifier.h"

namespace statewick::search {

/// Turns what a search saw into findings. One with a counterexample is only made once that has replayed.
class Reporter {
public:
    Reporter(BreadthFirstSearch& bfs, Verification& result)
        : m_bfs(bfs), m_generator(bfs.generator), m_definition(bfs.definition), m_result(result) {}

    /// What was seen to happen: faults, and broken `always`, `never` and `handled` rules.
    void reportSafety();
    /// Stuck states, `alwaysPossible` and `possible` rules, what is never reached, and guard gaps.
    void reportLivenessAndWarnings();
    /// Marks as proven the rules that the search alone decides, which is all but `alwaysPossible`.
    void settleRules();
    bool hasFailedReplay() const { return m_hasFailedReplay; }

private:
    /// The last line of a finding's scenario, which expects what happens, and of its test, what ought to.
    struct Ending {
        std::string seen = {};
        std::string promised = {};
    };

    void reportFault(const BreadthFirstSearch::Witness<Fault>& witness);
    void reportRefusal(const BreadthFirstSearch::Witness<Refusal>& witness);
    void reportBrokenCondition(int rule);
    void reportStuck();
    void reportAlwaysPossible(int rule);
    void reportUnreachable();

    bool doesMeet(int rule);

    Finding aboutRule(int rule, const std::string& message) const;
    /// The loaded state: as its active leaves, as words with its variables, and as an `expect` line.
    std::vector<StateIndex> loadedLeaves() const;
    std::string describeLoaded() const;
    std::string expectLoaded() const;
    std::optional<Play> playTo(std::uint32_t state, const Zone& part, const Trace::RunTest& lastRun);
    /// Why a violation that was seen has no scenario.
    std::string excuseFor(const Finding& finding) const;
    void add(Finding finding, const std::optional<Play>& play, const Ending& ending);
    void addDeadEnd(Finding finding, const Liveness::DeadEnd& deadEnd);

    BreadthFirstSearch& m_bfs;
    SuccessorGenerator& m_generator;
    const Definition& m_definition;
    Verification& m_result;
    bool m_hasFailedReplay = false;
    /// Whether the last play went by a guess at a time. It replays, but what the search says beyond that may
    /// not hold.
    bool m_isPlayGuessed = false;
};

} // namespace statewick::search

#pragma once

#include "core/verify/liveness.h"
#include "core/verify/move_memo.h"

namespace statewick::search {

/// Explores every state of a chart, and keeps for each fault, refusal, rule and transition the first witness,
/// which has the shortest trace.
class BreadthFirstSearch {
public:
    template <class Thing>
    struct Witness {
        Thing what;
        /// The state that the run began in.
        std::uint32_t state;
    };

    /// A larger memo would leave the processor's caches, and cost more than the runs that it spares.
    static constexpr std::size_t usualMemoBytes = std::size_t{8} << 20;

    BreadthFirstSearch(const std::shared_ptr<const Program>& program, Budget& budget,
                       std::size_t memoBytes = usualMemoBytes);

    void run();

    const Definition& definition;
    Budget& budget;
    SuccessorGenerator generator;
    MoveMemo memo;
    StateSpace space;
    /// For each rule, its goal in `liveness` if it is an `alwaysPossible`, and else Liveness::progress.
    std::vector<std::size_t> goals;
    Liveness liveness;

    /// Why some behaviour was not searched. Empty after an exhaustive search.
    std::vector<std::string> incompleteBecause;
    bool wasCutShort = false;
    /// Whether the game could ever have sent an event from inside a call to some effect.
    bool hasTriedReactions = false;
    std::vector<Witness<Fault>> faults;
    std::vector<Witness<Refusal>> refusals;
    /// For each rule, the first state that breaks an `always` or a `never`, or that meets a `possible`.
    std::vector<std::uint32_t> ruleStates;
    /// For each transition, the first state in which a run takes it.
    std::vector<std::uint32_t> takenFrom;
    std::int64_t edges = 0;
    std::int64_t depth = 0;

private:
    /// A state that a run led to, which waits in the batch to be looked up.
    struct Successor {
        std::uint64_t hash;
        std::uint32_t from;
        bool isAlwaysEnabled;
        std::uint32_t guess = noEntry;
    };

    void searchNewStates();
    void searchWithReactions();
    void judgeRules();
    void expand(const SuccessorGenerator::Visitor& visit);
    void expandGroups(Words key, const SuccessorGenerator::Visitor& visit);
    bool noteRun();
    bool noteOutcome(Words key, const MoveMemo::Outcome& outcome);
    /// Where the key of the next successor is to be written.
    std::span<std::uint32_t> nextKey(std::size_t width);
    void addToBatch(Words key, bool isAlwaysEnabled);
    void noteFaultsAndRefusals();
    void storeBatch();
    void storeBatchOfWidth(std::size_t width);

    /// The rules that can be judged at rest.
    std::vector<int> m_judged;
    bool m_mayRest;
    std::uint32_t m_current = 0;
    int m_runaways = 0;
    /// The states from which the game's reactions are still to be tried.
    std::vector<std::uint32_t> m_reactive;
    /// Room for a batch, of which the first `m_batchSize` are in use.
    std::vector<Successor> m_batch;
    std::size_t m_batchSize = 0;
    Key m_batchKeys;
};

/// Why the rule can be neither proven nor refuted, or nothing.
std::string flawOfRule(const Program& program, int index);

} // namespace statewick::search

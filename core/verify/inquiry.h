#pragma once

#include "core/verify/breadth_first_search.h"
#include "core/verify/quarries.h"

namespace statewick::search {

/// Verifies one variant of a chart with three tools. The exact search settles small charts, and gives the
/// shortest scenarios. The prover shows that properties hold, and the hunter that they do not.
class Inquiry {
public:
    /// With `isCovered`, it writes scenarios for the transitions that this lacks, and adds them.
    Inquiry(const std::shared_ptr<const Program>& program, const SearchLimits& limits,
            const VerifyRequest& options, std::vector<bool>* isCovered);

    Verification run();

private:
    void decide();
    void searchExactly(SearchLimits limits);
    void settleBy(BreadthFirstSearch& bfs);
    bool mayExactSearchHelp() const;
    void hunt(std::int64_t work, bool includesWarnings);
    void huntForCover();
    bool hasOpen() const;
    SearchLimits shareOfRest(double share) const;

    void add(Finding finding);
    void addWhatNeverHappens();
    void addReasons();
    std::string nameOf(const Property& property) const;
    std::string causeOf(const Property& property) const;

    std::shared_ptr<const Program> m_program;
    const Definition& m_definition;
    SearchLimits m_limits;
    const VerifyRequest& m_options;
    std::vector<bool>* m_isCovered;
    Budget m_budget;
    Prover m_prover;
    FindingWriter m_writer;
    std::optional<Hunter> m_hunter;
    Verification m_result;

    bool m_isExactComplete = false;
    /// Whether the exact search has met something that it cannot try in full, however long it runs.
    bool m_isExactHopeless = false;
    /// Whether a proof rests on it, and so on the game's sending one event at most from inside a call.
    bool m_restsOnOneReaction = false;
    /// What a limit has said, if one ended the last exact search.
    std::string m_stop;
};

} // namespace statewick::search

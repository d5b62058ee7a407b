#pragma once

#include "core/runtime/machine/machine.h"

#include <map>

namespace statewick::inline analysis {

/// Remembers when the verdict on each guard, or on any part of it, last changed.
class PolledGuards {
public:
    void beginCondition() { m_verdicts = 0; }
    void noteVerdict(bool holds) { m_verdicts = m_verdicts * 3 + (holds ? 2 : 1); }
    void endGuard(int transition, std::int64_t now);
    /// Its guards begin afresh.
    void enter(StateIndex state, const Machine& machine);

    /// Nothing if it has been the same for as long as it was watched.
    std::optional<std::int64_t> lastChangeOf(int transition) const;

private:
    struct Judged {
        std::uint64_t verdicts;
        std::optional<std::int64_t> changedAt;
    };

    /// A digest of the condition that is being judged.
    std::uint64_t m_verdicts = 0;
    std::map<int, Judged> m_guards;
};

} // namespace statewick::inline analysis

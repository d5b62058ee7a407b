#pragma once

#include "core/verify/verifier.h"
#include "editor/document/live_check.h"

namespace statewick {

/// What the verifier has said of one version of a chart.
struct VerifiedChart {
    LiveCheck::Outcome compilation;
    Verification result;
    /// Whether the user asked for it. A search that follows an edit gives up much sooner.
    bool wasAskedFor = false;
    bool hasGuardGaps = false;
    bool wasCancelled = false;
    /// Whether the search had not ended yet, so that there are no reasons for what is open.
    bool isPartial = false;

    /// Of a search that has only begun.
    static VerifiedChart withAllOpen(LiveCheck::Outcome compilation);

    /// Adds those that are new, and marks what they break.
    void addFindings(std::span<const Finding> findings);
    /// If this search was cut short, keeps what an earlier one of the same machine had settled.
    void keepSettled(const Verification& earlier);
    void dropGuardGaps();
};

} // namespace statewick

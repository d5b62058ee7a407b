#pragma once

#include "app/cli/commands.h"
#include "core/search/search_limits.h"

namespace statewick::cli {

/// What `verify` and `plan` have in common.
struct SearchOptions {
    std::string chart;
    std::string variant;
    std::int64_t maxStates = SearchLimits().states;
    double maxSeconds = SearchLimits().seconds;
    std::int64_t maxMebibytes = SearchLimits().bytes >> 20;
    bool json = false;

    SearchLimits limits() const { return {maxStates, maxSeconds, maxMebibytes << 20}; }
};

struct VerifyOptions : SearchOptions {
    std::string cover;
    bool guardGaps = false;
    Consent consent = Consent::None;
};

struct PlanOptions : SearchOptions {
    std::string goal;
};

ExitStatus verifyCommand(const VerifyOptions& options);
ExitStatus planCommand(const PlanOptions& options);

} // namespace statewick::cli

#pragma once

#include "app/cli/commands.h"
#include "core/search/search_limits.h"

namespace statewick::cli {

struct SearchLimitOptions {
    std::int64_t maxStates = SearchLimits().states;
    double maxSeconds = SearchLimits().seconds;
    std::int64_t maxMebibytes = SearchLimits().bytes >> 20;

    SearchLimits limits() const { return {maxStates, maxSeconds, maxMebibytes << 20}; }
};

/// What `verify` and `plan` have in common.
struct SearchOptions : SearchLimitOptions {
    std::string variant;
    bool json = false;
};

struct VerifyOptions : SearchOptions {
    std::vector<std::string> paths;
    std::string cover;
    bool guardGaps = false;
    Consent consent = Consent::None;
};

struct PlanOptions : SearchOptions {
    std::string chart;
    std::string goal;
};

ExitStatus verifyCommand(const VerifyOptions& options);
ExitStatus planCommand(const PlanOptions& options);

} // namespace statewick::cli

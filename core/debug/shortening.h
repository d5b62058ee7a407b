#pragma once

#include "core/debug/chart_tests.h"

namespace statewick::inline analysis {

struct Shortened {
    /// Without a `chart` line.
    std::string text;
    /// Instructions, not counting the expectations at the end.
    std::size_t linesBefore;
    std::size_t linesAfter;
    /// The fault or broken rule that it still leads to. Empty if it keeps the last expectations.
    std::string fault;
};

/// Cuts a scenario down to what its first fault needs; or with none, to what the expectations at its end need
/// to fare as they do. It only drops lines and joins waits, and gives the best so far after a fixed amount of
/// work.
Result<Shortened> shortenScenario(const std::shared_ptr<const Program>& program, std::string_view scenario,
                                  const CancelCheck& isCancelled);

} // namespace statewick::inline analysis

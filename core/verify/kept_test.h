#pragma once

#include "core/base/result.h"
#include "core/verify/verifier.h"

namespace statewick::inline verification {

/// Writes a finding's test as a scenario, beside the chart or in a folder `tests` if there is one, and
/// returns its path. It replaces no file, and finds the one that it wrote before.
Result<std::string> keepAsTest(const Finding& finding, const std::string& chartPath);

} // namespace statewick::inline verification

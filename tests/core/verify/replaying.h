#pragma once

#include "core/scenario/coverage.h"
#include "core/verify/verifier.h"

namespace statewick::test {

/// What `statewick-cli run` would make of a scenario.
struct Replayed {
    /// Failed expectations, and a line that was not understood.
    std::vector<std::string> failures;
    std::vector<std::string> faults;
    Coverage coverage;
    /// The lines that make a call on the machine.
    int calls = 0;
};

Replayed replayed(const std::shared_ptr<const Program>& program, const std::string& scenario);

/// What is wrong with the scenarios and tests of the findings, if anything.
std::vector<std::string> flawsOfScenarios(const std::shared_ptr<const Program>& program,
                                          const Verification& result);

} // namespace statewick::test

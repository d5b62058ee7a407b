#pragma once

#include "tests/conformance/trial.h"

namespace statewick::test {

/// A random chart that polls simple guards.
Definition pollingDefinition(int seed);
/// Long runs of frames in which little happens, on such charts. Runtimes skip work in
/// those, so the trials also change what a skipped guard reads. A third have hooks.
std::vector<Trial> quietTrials(int count);

} // namespace statewick::test

#pragma once

#include "tests/conformance/trial.h"

namespace statewick::test {

/// Long runs of frames in which little happens, on charts that poll simple guards. Runtimes skip work in
/// those, so the trials also change what a skipped guard reads. A third have hooks.
std::vector<Trial> quietTrials(int count);

} // namespace statewick::test

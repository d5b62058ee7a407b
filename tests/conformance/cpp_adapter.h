#pragma once

#include "tests/conformance/trial.h"

namespace statewick::test {

/// The adapter of the C++ runtime, which needs no process of its own.
Json::Array playInCpp(const Trial& trial);
/// For a trial that the simulation cannot play.
void takeLinesFromCpp(Trial& trial);

} // namespace statewick::test

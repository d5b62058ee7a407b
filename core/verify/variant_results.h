#pragma once

#include "core/verify/verifier.h"

namespace statewick::inline verification {

/// Has a finding say which variant it was found in.
void nameVariant(Finding& finding, const std::string& variant);

/// Adds what was found in one variant to what is known of the chart, and of the variants before it.
void addVariant(Verification& whole, Verification part, const std::string& variant);

} // namespace statewick::inline verification

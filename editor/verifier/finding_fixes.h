#pragma once

#include "core/check/quick_fixes.h"
#include "core/verify/verifier.h"

namespace statewick {

/// A finding's fixes as edits of the chart. One whose subject is declared in another file is refused, and
/// comes last.
std::vector<QuickFix> quickFixesOfFinding(const Finding& finding, const Compilation& compilation);

} // namespace statewick

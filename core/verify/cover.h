#pragma once

#include "core/verify/survey.h"
#include "core/verify/verifier.h"

namespace statewick::search {

/// Fills in `cover` and `uncovered`.
void writeCover(Survey& survey, Verification& result);

} // namespace statewick::search

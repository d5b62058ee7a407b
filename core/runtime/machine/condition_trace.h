#pragma once

#include "core/runtime/machine/evaluator.h"

namespace statewick {

/// Evaluates a condition, and tells the context's `valueObserver` what it read and what each part came to.
/// `depth` is 0 for a whole condition.
bool traceCondition(const Node& node, Evaluator& evaluator, const StepContext& context, int depth = 0);

} // namespace statewick

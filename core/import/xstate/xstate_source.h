#pragma once

#include "core/import/script/script_evaluator.h"

namespace statewick::importing {

/// Reads a call of `createMachine`, or a bare config, by way of the JSON that says the same.
Result<ForeignMachine> readXstateSource(const ScriptValue& machine, ScriptEvaluator& evaluator,
                                        const ScriptTokens& tokens);

} // namespace statewick::importing

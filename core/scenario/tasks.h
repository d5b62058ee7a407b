#pragma once

#include "core/runtime/machine/machine.h"
#include "core/scenario/input.h"

namespace statewick::inline analysis {

/// The running task that a Finish or a Fail input means, or a message that there is none.
Result<TaskId, std::string> taskMeantBy(const Input& input, const Machine& machine);
/// The input that ends the task at this position among the running ones.
Input inputToFinish(const Machine& machine, std::size_t position, bool succeeded);

} // namespace statewick::inline analysis

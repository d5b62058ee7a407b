#pragma once

#include "core/scenario/input.h"

namespace statewick::inline analysis {

/// The running task that a Finish or a Fail input means, or a message that there is none.
Result<TaskId, std::string> taskMeantBy(const Input& input, const Machine& machine);
/// How many running tasks of its name are older than the one that the input means. If it means none, all are.
std::int64_t tasksOlderThan(const Input& input, const Machine& machine);
/// The input that ends the task at this position among the running ones. It names the task's state, so it
/// means the same after an edit or a restore has put them in another order.
Input inputToFinish(const Machine& machine, std::size_t position, bool succeeded);
/// The position of the state's task among the running ones, if it is running.
std::optional<std::size_t> runningTaskOf(const Machine& machine, StateIndex state);
bool taskCanFail(const Definition& definition, StateIndex state);

} // namespace statewick::inline analysis

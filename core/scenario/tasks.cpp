#include "core/scenario/tasks.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// Oldest first.
std::vector<Ongoing::Task> runningTasksCalled(const std::string& name, const Machine& machine) {
    const int function = machine.program().findHostFunction(name);
    std::vector<Ongoing::Task> tasks = machine.ongoing().tasks;
    std::erase_if(tasks, [&](const Ongoing::Task& task) {
        return machine.program().definition().taskOf(task.state) != function;
    });
    return tasks;
}

} // namespace

std::int64_t tasksOlderThan(const Input& input, const Machine& machine) {
    const std::vector<Ongoing::Task> tasks = runningTasksCalled(input.name, machine);
    if (input.value.type() != Type::String) {
        return input.amount < 0 ? std::ssize(tasks) : std::min<std::int64_t>(input.amount, std::ssize(tasks));
    }
    const auto isMeant = [&](const Ongoing::Task& task) {
        return machine.program().definition().states[task.state].id == input.value.text();
    };
    return std::ranges::find_if(tasks, isMeant) - tasks.begin();
}

Result<TaskId, std::string> taskMeantBy(const Input& input, const Machine& machine) {
    const std::vector<Ongoing::Task> tasks = runningTasksCalled(input.name, machine);
    if (const std::int64_t older = tasksOlderThan(input, machine); older < std::ssize(tasks)) {
        return tasks[older].id;
    }
    return tasks.empty() ? phrase("the task {} is not running", quote(input.name))
                         : phrase("that run of the task {} is over, or has not begun", quote(input.name));
}

Input inputToFinish(const Machine& machine, std::size_t position, bool succeeded) {
    const Definition& definition = machine.program().definition();
    const StateIndex state = machine.ongoing().tasks[position].state;
    Input input = Input::finishTask(definition.host[definition.taskOf(state)].name, succeeded);
    input.value = definition.states[state].id;
    return input;
}

std::optional<std::size_t> runningTaskOf(const Machine& machine, StateIndex state) {
    const std::vector<Ongoing::Task>& tasks = machine.ongoing().tasks;
    const auto found = std::ranges::find(tasks, state, &Ongoing::Task::state);
    return found == tasks.end() ? std::nullopt
                                : std::optional(static_cast<std::size_t>(found - tasks.begin()));
}

bool taskCanFail(const Definition& definition, StateIndex state) {
    return definition.host[definition.taskOf(state)].canFail;
}

} // namespace statewick::inline analysis

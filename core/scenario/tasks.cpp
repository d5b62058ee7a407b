#include "core/scenario/tasks.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>

namespace statewick::inline analysis {

Result<TaskId, std::string> taskMeantBy(const Input& input, const Machine& machine) {
    const int function = machine.program().findHostFunction(input.name);
    std::int64_t older = 0;
    for (const Ongoing::Task& task : machine.ongoing().tasks) {
        if (machine.program().definition().taskOf(task.state) == function && older++ == input.amount) {
            return task.id;
        }
    }
    return older == 0 ? phrase("the task {} is not running", quote(input.name))
                      : phrase("only {} of the task {} are running", older, quote(input.name));
}

Input inputToFinish(const Machine& machine, std::size_t position, bool succeeded) {
    const Definition& definition = machine.program().definition();
    const std::span<const Ongoing::Task> tasks = machine.ongoing().tasks;
    const int function = definition.taskOf(tasks[position].state);
    const auto isAlike = [&](const Ongoing::Task& task) { return definition.taskOf(task.state) == function; };
    return Input::finishTask(definition.host[function].name, succeeded,
                             std::ranges::count_if(tasks.first(position), isAlike));
}

} // namespace statewick::inline analysis

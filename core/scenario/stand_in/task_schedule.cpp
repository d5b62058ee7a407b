#include "core/scenario/stand_in/task_schedule.h"

namespace statewick::inline analysis {

void TaskSchedule::add(Task task) {
    drop(task.agent, task.id);
    const Turn turn{task.due, m_added++};
    m_turns.emplace(std::pair(std::string(task.agent.text()), task.id), turn);
    m_tasks.emplace(turn, std::move(task));
}

TaskSchedule::Task TaskSchedule::takeNext() {
    Task task = m_tasks.begin()->second;
    drop(task.agent, task.id);
    return task;
}

void TaskSchedule::drop(const Value& agent, TaskId id) {
    if (const auto found = m_turns.find({std::string(agent.text()), id}); found != m_turns.end()) {
        m_tasks.erase(found->second);
        m_turns.erase(found);
    }
}

void TaskSchedule::dropAllOf(const Value& agent) {
    auto each = m_turns.lower_bound({std::string(agent.text()), std::numeric_limits<TaskId>::min()});
    while (each != m_turns.end() && each->first.first == agent.text()) {
        m_tasks.erase(each->second);
        each = m_turns.erase(each);
    }
}

} // namespace statewick::inline analysis

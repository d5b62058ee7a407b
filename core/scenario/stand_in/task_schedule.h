#pragma once

#include "core/runtime/machine/machine.h"

#include <map>

namespace statewick::inline analysis {

/// The tasks that a stand-in times, in the order in which they end. A world may have one for each agent.
class TaskSchedule {
public:
    struct Task {
        std::int64_t due;
        /// In a world, whose it is.
        Value agent;
        TaskId id;
        bool fails;
    };

    /// `Ongoing::Cooldown::never` if there is none.
    std::int64_t nextDue() const {
        return m_tasks.empty() ? Ongoing::Cooldown::never : m_tasks.begin()->second.due;
    }

    /// It comes after the others that end then.
    void add(Task task);
    Task takeNext();
    void drop(const Value& agent, TaskId id);
    void dropAllOf(const Value& agent);

private:
    /// When it is due, and how many were added before it.
    using Turn = std::pair<std::int64_t, std::uint64_t>;

    std::map<Turn, Task> m_tasks;
    std::map<std::pair<std::string, TaskId>, Turn> m_turns;
    std::uint64_t m_added = 0;
};

} // namespace statewick::inline analysis

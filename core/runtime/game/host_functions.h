#pragma once

#include "core/base/result.h"
#include "core/runtime/game/task.h"
#include "core/runtime/machine/program.h"

#include <functional>
#include <map>
#include <variant>

namespace statewick {

/// What a game supplies to a chart, by name. It may hold more than one chart needs.
class HostFunctions {
public:
    /// In the declared order and types, and good only during the call.
    using Arguments = std::span<const Value>;
    using Command = std::function<void(Arguments)>;
    using Query = std::function<Value(Arguments)>;

    using TaskStarter = std::function<void(Task, Arguments)>;
    /// The game's function for one that a chart declares.
    using Bound = std::variant<Command, Query, TaskStarter>;

    HostFunctions& command(const std::string& name, Command function);
    HostFunctions& query(const std::string& name, Query function);
    HostFunctions& task(const std::string& name, TaskStarter function);

    /// A function for each that the chart declares, or an error that lists all the missing ones.
    Result<std::vector<Bound>> bindTo(const Definition& definition) const;
    /// Those that the chart does not declare, which a later version of it may.
    HostFunctions spareFor(const Program& program) const;
    /// Adds the functions that were bound to a chart.
    void addBound(const Definition& definition, const std::vector<Bound>& bound);
    bool empty() const { return m_functions.empty(); }

private:
    std::map<std::string, Bound> m_functions;
};

} // namespace statewick

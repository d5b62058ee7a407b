#pragma once

#include "core/scenario/polled_guards.h"
#include "core/scenario/stubs.h"

namespace statewick::inline analysis {

/// What a debugger may ask of a machine that runs alone, or of one agent of a world. Nothing here changes it.
class MachineView {
public:
    virtual ~MachineView() = default;

    virtual const Machine& machine() const = 0;
    const Definition& definition() const { return machine().program().definition(); }
    /// The time that its timers count by. An agent's own clock catches up only at its next turn.
    virtual std::int64_t clock() const { return machine().now(); }

    virtual Result<Value> evaluate(const Node& expression) const = 0;
    /// As Machine::preview(), with the host that it runs under.
    virtual std::vector<int> preview(Event event, std::span<const Value> params,
                                     Observer* observer) const = 0;
    /// The transitions of the latest event that took any.
    virtual std::span<const int> lastTaken() const = 0;

    /// Null unless it is played from a recording.
    virtual const PolledGuards* polledGuards() const { return nullptr; }

    virtual const Stubs& stubs() const = 0;
    /// Whether only a stub answers this host query.
    virtual bool needsStub(int /*query*/) const { return true; }
};

} // namespace statewick::inline analysis

#pragma once

#include "core/runtime/machine.h"
#include "core/scenario/log_row.h"

#include <functional>

namespace statewick {

/// Turns what a machine does into rows of the event log.
class LogRecorder {
public:
    using Sink = std::function<void(LogRow)>;

    LogRecorder(const Machine& machine, Sink sink)
        : m_machine(machine), m_definition(machine.program().definition()), m_sink(std::move(sink)) {}

    void begin(Event event, std::span<const Value> params, bool wasRaised);
    /// A row for something that is not an event, such as a variable set by hand.
    void beginOther(std::string title);
    void guardFailed(int transition);
    void vetoed(int transition, StateIndex by);
    void transitionTaken(int transition);
    void note(LogRow::Detail::Kind kind, std::string text);
    /// Hands over the row in progress, unless it is a tick in which nothing happened.
    void finish();

    bool hasRow() const { return m_row.has_value(); }
    std::optional<std::int64_t> rowTime() const { return m_row ? std::optional(m_row->time) : std::nullopt; }

private:
    std::string describeEvent(Event event, std::span<const Value> params) const;
    std::string describeMove(int transition) const;
    std::string activeStates() const;
    std::string outcome() const;

    const Machine& m_machine;
    const Definition& m_definition;
    Sink m_sink;
    std::optional<LogRow> m_row;
    /// Absent for a row that is not an event.
    std::optional<Event> m_event;
    bool m_wasAccepted = false;
    std::size_t m_omitted = 0;
};

/// `say("Halt!")`
std::string describeCall(std::string_view name, std::span<const Value> arguments);
/// `hit(damage: 3)`
std::string describeEvent(const Definition::Event& event, std::span<const Value> params);

} // namespace statewick

#pragma once

#include "core/debug/breakpoints.h"
#include "core/debug/session.h"
#include "core/scenario/simulation.h"

namespace statewick::inline analysis {

/// The session of one machine. It can stop after each microstep.
class DebugSession final : public Session {
public:
    /// The machine has not started: that takes an input. `standIn` may be null.
    explicit DebugSession(std::shared_ptr<const Program> program, Journal::Limits limits = {},
                          const std::shared_ptr<const StandInPlan>& standIn = {});

    /// The run goes on under this version of the chart, also from any earlier moment.
    void setProgram(std::shared_ptr<const Program> program);
    /// As extend(), where the game has moved to this version of the chart first.
    void followEdit(std::shared_ptr<const Program> program);
    const std::shared_ptr<const Program>& program() const { return m_program; }
    /// Whether the machine at the cursor runs program(), or one of its variants.
    bool isOnNewestVersion() const { return &m_simulation.machine().program().base() == &m_program->base(); }
    void setBreakpoints(std::vector<Breakpoint> breakpoints);

    /// The machine as it is at the cursor.
    const Simulation& simulation() const { return m_simulation; }
    std::int64_t now() const override { return m_simulation.machine().now(); }
    /// The machine before the first input that the journal still has.
    const Simulation::Snapshot& oldestSnapshot() const;

private:
    void keepRow(LogRow row);

    Played play(const Input& input, const Playing& playing) override;
    Journal::Snapshot snapshot() const override;
    void returnTo(const Journal::Snapshot& snapshot) override;
    std::optional<Input> pendingEdit() override;
    bool isIdle(const Input& input) const override;
    bool hasBreakpoints() const override { return !m_breakpoints.empty(); }
    void primeBreakpoints() override { m_breakpoints.prime(m_simulation); }

    std::shared_ptr<const Program> m_program;
    Simulation m_simulation;
    BreakpointMatcher m_breakpoints;
};

/// An estimate of the memory that a copy of the machine takes.
std::size_t bytesOfMachine(const Machine& machine);

} // namespace statewick::inline analysis

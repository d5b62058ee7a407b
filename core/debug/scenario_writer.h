#pragma once

#include "core/scenario/simulation.h"

namespace statewick::inline analysis {

/// Runs inputs, and writes each as a line of a scenario, followed by what came of it as expectations.
class ScenarioWriter {
public:
    explicit ScenarioWriter(const std::shared_ptr<const Program>& program)
        : m_simulation(program), m_trial(program) {}

    /// Edits and failures are left out.
    void write(std::span<const Input> inputs);

    const std::string& text() const { return m_text; }
    const Machine& machine() const { return m_simulation.machine(); }
    bool hasFaults() const { return m_hasFaults; }

private:
    /// Joins the first waits into one where that changes nothing. Returns how many inputs it has dealt with.
    std::size_t writeWaits(std::span<const Input> inputs);
    void writeOne(const Input& input);
    std::string lineFor(const Input& input) const;
    void expectReport(const Simulation::Report& report);
    void expectChanges(const std::vector<Value>& variablesBefore, bool statesAlways);

    Simulation m_simulation;
    /// A copy on which waits are tried before they are joined.
    Simulation m_trial;
    std::vector<StateIndex> m_expectedLeaves;
    std::string m_text;
    bool m_hasFaults = false;
};

} // namespace statewick::inline analysis

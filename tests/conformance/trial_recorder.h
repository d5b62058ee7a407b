#pragma once

#include "core/scenario/simulation.h"
#include "tests/conformance/trial.h"

namespace statewick::test {

/// Makes a trial of whatever is done to it, with the lines that `run --json` prints.
class TrialRecorder : public ScenarioSubject {
public:
    TrialRecorder(std::string name, const Definition& definition);

    Report apply(const Input& input) override;
    Result<Value> evaluate(const Node& expression) const override {
        return m_simulation.evaluate(expression);
    }
    const Machine& machine() const override { return m_simulation.machine(); }

    /// Lines that cannot be understood are passed over.
    void play(const std::string& scenario);
    std::string save();
    void askWhetherItCan(const std::string& event);

    const Trial& trial() const { return m_trial; }

private:
    Json callFor(const Input& input) const;
    /// Returns whether the save is taken.
    bool foreseeRestore(std::string_view save);

    Simulation m_simulation;
    Trial m_trial;
    std::vector<std::string> m_unreportedFaults;
};

} // namespace statewick::test

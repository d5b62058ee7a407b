#pragma once

#include "core/scenario/machine_view.h"

#include <set>

namespace statewick::inline analysis {

/// Holds a run against its chart's `always`, `never` and `handled` rules. It changes nothing of the run.
class RuleJudge : public Observer {
public:
    explicit RuleJudge(const MachineView& view) : m_view(view) {}

    /// A write starts no step, so the chart has had no chance to answer it until the next one.
    void noteSet() { m_awaitsStep = true; }
    /// After a call on the machine: a message for each rule that it broke, and that was not broken before.
    std::vector<std::string> judgeCall();

    void eventTaken(Event event, std::span<const Value> params, bool wasRaised) override;
    void transitionTaken(int transition) override;

private:
    void judgeCondition(std::size_t rule);
    void closeEvent();
    void noteBroken(std::size_t rule, std::string message);

    const MachineView& m_view;
    bool m_awaitsStep = false;
    /// The `handled` rules that ask for the current event to be accepted, and the states that it found.
    std::vector<std::size_t> m_unmet;
    std::vector<StateIndex> m_leaves;
    std::set<std::size_t> m_broken;
    std::vector<std::string> m_messages;
};

} // namespace statewick::inline analysis

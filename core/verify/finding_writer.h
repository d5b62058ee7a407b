#pragma once

#include "core/search/cone_of_influence.h"
#include "core/verify/verifier.h"

namespace statewick::search {

/// Puts what a search or a hunt has seen into words, and its play into a scenario. `end` is the machine after
/// the play.
class FindingWriter {
public:
    /// A finding that still lacks its play.
    struct Draft {
        Finding finding;
        /// The last line of its scenario, which expects what happens, and of its test, what ought to.
        std::string seen = {};
        std::string promised = {};
    };

    FindingWriter(std::shared_ptr<const Program> program, const ConeOfInfluence& cone)
        : m_program(std::move(program)), m_definition(m_program->definition()), m_cone(cone) {}

    /// `taken` are the transitions of the call that had it.
    Draft fault(const Fault& fault, std::span<const int> taken) const;
    /// `failure` is the message, if the condition has faulted.
    Draft brokenCondition(int rule, const MachineState& end, const std::string& failure) const;
    Draft unhandled(int rule, const std::vector<StateIndex>& leaves, const std::vector<std::string>& values,
                    bool isRefusedAtOnce) const;
    Draft guardGap(StateIndex source, int event, const std::vector<std::string>& values,
                   bool isRefusedAtOnce) const;
    Draft lostGoal(int rule, const MachineState& end) const;
    Draft stuck(const MachineState& end) const;
    /// `escapes` are the transitions that can still take it out.
    Draft frozen(StateIndex state, const std::set<int>& escapes, const MachineState& end) const;
    Draft dropped(int event, const std::vector<StateIndex>& leaves, const MachineState& end) const;
    /// Nothing unless the scenario runs as it is written.
    std::optional<Finding> withPlay(Draft draft, const Play& play) const;

    Finding impossible(int rule) const;
    Finding neverActive(StateIndex state) const;
    Finding neverTaken(int transition) const;

private:
    Finding aboutRule(int rule, const std::string& message) const;
    std::string withValues(const std::string& states, const MachineState& end) const;
    std::string describe(const MachineState& end) const;
    std::string expectationOf(const MachineState& end) const;
    FindingFix restFix(StateIndex state) const;
    void addFixes(Finding& finding) const;

    std::shared_ptr<const Program> m_program;
    const Definition& m_definition;
    const ConeOfInfluence& m_cone;
};

} // namespace statewick::search

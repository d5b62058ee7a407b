#pragma once

#include "core/import/model/foreign_machine.h"

// What Statewick's own diagrams have: labels in the chart's language, and comments for the rest.
namespace statewick::importing {

/// Collects comments such as `statewick state Idle {"kind": "final"}`.
class OwnComments {
public:
    /// Any other comment is passed over.
    void read(std::string_view comment, std::size_t offset, ForeignMachine& machine);
    /// What the last comment said of the next arrow. Asking clears it.
    bool takeInternal() { return std::exchange(m_isNextInternal, false); }
    bool takeResume() { return std::exchange(m_doesNextResume, false); }
    /// Applies what the comments said. Call it once every state has its key.
    void applyTo(ForeignMachine& machine) const;

private:
    void addChartKeys(const Json& keys);

    Json::Object m_chartKeys;
    std::size_t m_offset = 0;
    std::vector<std::pair<std::string, Json>> m_stateFacts;
    bool m_isNextInternal = false;
    bool m_doesNextResume = false;
};

/// Gives the transition its trigger, guard and action. False, with nothing changed, unless the label is in
/// the chart's language and uses nothing new.
bool readOwnLabel(std::string_view label, const OwnDeclarations& own, ForeignTransition& transition);

/// The same for a line in a state's box: one of its blocks, its task, or a transition that stays.
bool readOwnDescription(std::string_view line, std::size_t offset, StateNumber state,
                        ForeignMachine& machine);

} // namespace statewick::importing

#pragma once

#include "core/runtime/machine/program.h"
#include "core/runtime/saving/saved_machine.h"

#include <unordered_map>

namespace statewick {

/// Finds what a save's ids and names mean in a chart that may have been edited since.
class SaveMatcher {
public:
    SaveMatcher(const SavedMachine& saved, const Program& program);

    /// noState if it is gone.
    StateIndex state(const std::string& id) const;
    // Each of these gives -1 for one that is gone.
    int variable(const SavedMachine::Field& saved) const;
    int event(const SavedMachine::Waiting& saved) const;
    /// The position among an event's params.
    int param(int event, const SavedMachine::Field& saved) const;
    int timer(StateIndex source, const std::string& transition) const;
    /// As Program::rationOf() gives it.
    int ration(const std::string& transition) const;

    /// The saved value, under its new name if it is an enum's. Nothing if the field cannot hold it.
    std::optional<Value> value(const SavedMachine::Field& saved, const Definition::Field& field) const;

private:
    const SavedMachine& m_saved;
    const Program& m_program;
    const Definition& m_definition;
    std::unordered_map<std::string_view, StateIndex> m_states;
    std::unordered_map<std::string_view, int> m_rations;
};

} // namespace statewick

#pragma once

#include "core/scenario/machine_view.h"

#include <functional>

// What a machine would do next, asked of the step function itself.
namespace statewick::inline analysis {

/// The params that a declared event would be sent with, in their declared order.
using ParamSource = std::function<std::vector<Value>(int event)>;

/// What a field holds until someone chooses: its own value, or else the first that suits it.
Value usualValueOf(const Definition& definition, const Definition::Field& field);

/// What is enabled in a machine now.
struct EnabledSet {
    /// The declared events that would be accepted.
    std::vector<int> events;
    /// The transitions that some event, a tick, a running timer or a running task would take as things stand.
    std::vector<int> transitions;
};

EnabledSet enabledSetOf(const MachineView& view, const ParamSource& paramsOf);

/// What would make a transition fire: the first event that it listens to, its timer, a tick or the outcome of
/// its task; or, for an eventless one, no event. Events that a game may send come first. If only the
/// finishing of a state is left, it is a done event of noState.
Event triggerOf(const Program& program, int transition);

/// The guarded transitions of the active states that wait for no event but a tick, innermost first.
std::vector<int> polledTransitionsOf(const Machine& machine);

/// Why the transition with this id would not be taken now, as a sentence. Empty if it would be.
std::string whyNotTaken(const MachineView& view, const std::string& id, const ParamSource& paramsOf);

} // namespace statewick::inline analysis

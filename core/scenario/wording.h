#pragma once

#include "core/runtime/machine/machine.h"

// How the log and the debugger name what a machine does.
namespace statewick::inline analysis {

/// Whether a literal can spell the value.
bool canBeWritten(const Value& value);
/// `say("Halt!")`
std::string describeCall(std::string_view name, std::span<const Value> arguments);
/// `hit(damage: 3)`
std::string describeEvent(const Definition::Event& event, std::span<const Value> params);
/// Also "start", "tick" or "after 2s".
std::string describeEvent(const Program& program, Event event, std::span<const Value> params);
/// `Patrol → Chase`
std::string describeMove(const Definition& definition, int transition);
std::string describeMoves(const Definition& definition, std::span<const int> transitions);
/// Lists the first few states, by their shortest references.
std::string describeStates(const Definition& definition, std::span<const StateIndex> states);

/// What disables a transition of an active state, other than its guard.
std::string describeObstacle(const Machine& machine, int transition);
/// Says that no active state listens to an event, and which states do.
std::string describeListeners(const Program& program, Event event, std::span<const Value> params);

} // namespace statewick::inline analysis

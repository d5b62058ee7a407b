#pragma once

#include "core/runtime/machine/machine.h"

// How the log and the debugger name what a machine does.
namespace statewick::inline analysis {

/// Whether a literal can spell the value.
bool canBeWritten(const Value& value);
/// A value of this field as code spells it, which for an enum is `Mood.angry`.
std::string describeValue(const Definition& definition, const Definition::Field& field, const Value& value);
/// `say("Halt!")`
std::string describeCall(std::string_view name, std::span<const Value> arguments);
/// The same for one of the chart's game calls, whose params say which arguments are an enum's.
std::string describeCall(const Program& program, std::string_view name, std::span<const Value> arguments);
/// `hit(damage: 3)`. Without the definition, an enum's value is a string.
std::string describeEvent(const Definition::Event& event, std::span<const Value> params);
std::string describeEvent(const Definition& definition, const Definition::Event& event,
                          std::span<const Value> params);
/// Also "start", "tick", "after 2s" or "walkTo failed".
std::string describeEvent(const Program& program, Event event, std::span<const Value> params);
/// `Patrol → Chase`
std::string describeMove(const Definition& definition, int transition);
std::string describeMoves(const Definition& definition, std::span<const int> transitions);
/// Lists the first few states, by their shortest references.
std::string describeStates(const Definition& definition, std::span<const StateIndex> states);

/// Why a cooldown or `once` has the transition off at the time `now`. Empty if it is on.
std::string describeRation(const Machine& machine, int transition, std::int64_t now);
/// What disables a transition of an active state, other than its guard.
std::string describeObstacle(const Machine& machine, int transition);
/// Says that no active state listens to an event, and which states do.
std::string describeListeners(const Program& program, Event event, std::span<const Value> params);

} // namespace statewick::inline analysis

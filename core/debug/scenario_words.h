#pragma once

#include "core/scenario/input.h"

// How a scenario spells things.
namespace statewick::inline analysis {

inline constexpr std::int32_t longestWait = 2'147'483'647;

std::string writtenDuration(std::int64_t milliseconds);
/// The name of an agent or a template, in quotes if it needs them.
std::string writtenName(const std::string& name);

/// An input as a line, without the agent that it is for. Empty for a start, a jump, an edit and a failure.
std::string scenarioLineFor(const Input& input, bool hasStarted);
std::string chartLineFor(std::string_view file);

/// Conditions that hold of a machine. Given `variablesBefore`, only the variables that differ have one.
std::vector<std::string> factsOf(const Machine& machine, bool withStates,
                                 std::span<const Value> variablesBefore = {});

} // namespace statewick::inline analysis

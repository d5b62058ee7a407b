#pragma once

#include "core/scenario/input_text.h"

// How a scenario spells things.
namespace statewick::inline analysis {

inline constexpr std::int32_t longestWait = 2'147'483'647;

std::string writtenDuration(std::int64_t milliseconds);

/// An input that is about to be given to this machine as a line, without the agent that it is for. Empty for
/// a start, a jump, an edit and a failure.
std::string scenarioLineFor(const Input& input, const Machine& machine);
/// The same for an input that needs no machine to be spelled, such as a wait or a spawn.
std::string scenarioLineFor(const Input& input);
std::string chartLineFor(std::string_view file);

/// Conditions that hold of a machine. Given `variablesBefore`, only the variables that differ have one.
std::vector<std::string> factsOf(const Machine& machine, bool withStates,
                                 std::span<const Value> variablesBefore = {});

} // namespace statewick::inline analysis

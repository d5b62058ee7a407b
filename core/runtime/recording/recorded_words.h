#pragma once

#include "core/runtime/machine/machine.h"

// How a recording spells names, values and what is true of a machine.
namespace statewick::recorded {

/// Of the control characters, only a tab and a line feed have escapes.
bool canBeWritten(const Value& value);
/// What cannot be written becomes a space.
std::string inQuotes(std::string_view text);
std::string nameOf(std::string_view name);
std::string valueOf(const Value& value);

std::string sendLine(std::string_view event, std::span<const NamedValue> params, const Value& sender);
std::string checkpointLine(const Machine& machine);
std::string waitLine(std::int64_t milliseconds);
std::string stubLine(const std::string& query, const Value& answer);
/// What comes before a line that is for this call of a callback, counted from 1.
std::string during(const std::string& callback, int number);
std::string statesLine(const Definition& definition, std::span<const StateIndex> leaves);
/// The lines that expect the present states and variables. None before the start, which they would bring
/// about.
std::string expectations(const Machine& machine);

} // namespace statewick::recorded

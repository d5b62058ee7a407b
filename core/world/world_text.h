#pragma once

#include "core/world/world.h"

// A world as the command line shows it.
namespace statewick::inline worlds {

/// The line that `run --json` prints.
Json worldToJson(const World& world, const std::vector<std::string>& faults);

/// Its template, and its variant if it has one: `sentry (rookie)`.
std::string describeKindOf(const Roster& roster, int agent);
/// A line for each agent: its name, template, cell, states and variables.
std::string listAgents(const World& world);

/// A character for each cell, and what they stand for. Of a large grid, only the top left corner.
std::string drawGrid(const World& world);

} // namespace statewick::inline worlds

#pragma once

#include "core/world/world_check.h"

// Edits to a world's file. Each keeps the keys that it does not know. One that would make the file unreadable
// is refused, and one that would only make it wrong is left for the check to report.
namespace statewick::inline worlds {

/// The text of a world's file, with one agent to a line.
std::string writeWorld(const Json& root);

WorldFile emptyWorld();
/// Moves the world to `path`, and rewrites its templates' paths to lead to the same charts.
Result<WorldFile> withWorldPath(const WorldFile& world, const std::string& path);
Result<WorldFile> withWorldNote(const WorldFile& world, const std::string& note);
Result<WorldFile> withGrid(const WorldFile& world, Grid grid);

/// Appends a template, named after its chart. `chartPath` is absolute.
Result<WorldFile> withTemplateAdded(const WorldFile& world, const std::string& chartPath);
Result<WorldFile> withTemplateChart(const WorldFile& world, int index, const std::string& chartPath);
/// Also updates its agents. Charts that name the template are left for the check to report.
Result<WorldFile> withTemplateRenamed(const WorldFile& world, int index, const std::string& name);
/// Also removes its agents.
Result<WorldFile> withoutTemplate(const WorldFile& world, int index);

/// Appends an agent, named after its template.
Result<WorldFile> withAgentAdded(const WorldFile& world, const std::string& templateName, GridCell cell);
/// Appends a copy of an agent, on the next cell.
Result<WorldFile> withAgentCopied(const WorldFile& world, int entry);
/// Also updates the setup values that name it. `checked` says which variables hold agents.
Result<WorldFile> withAgentRenamed(const WorldFile& world, int entry, const std::string& name,
                                   const CheckedWorld& checked);
Result<WorldFile> withAgentPlaced(const WorldFile& world, int entry, std::optional<GridCell> cell);
/// Sets one key of an agent's entry. With no value, it removes the key.
Result<WorldFile> withAgentKey(const WorldFile& world, int entry, std::string_view key,
                               std::optional<Json> value);
/// "" is the chart itself. It also sets the world's format version.
Result<WorldFile> withAgentVariant(const WorldFile& world, int entry, const std::string& variant);
Result<WorldFile> withAgentSetup(const WorldFile& world, int entry, std::string_view variable,
                                 std::optional<Json> value);
Result<WorldFile> withoutAgent(const WorldFile& world, int entry);

} // namespace statewick::inline worlds

#pragma once

#include "core/world/world_check.h"

// Edits to a world's file. Each keeps the keys that it does not know. One that would make the file unreadable
// is refused, and one that would only make it wrong is left for the check to report.
namespace statewick {

/// An agent to a line.
std::string writeWorld(const Json& root);

WorldFile emptyWorld();
/// As it must be written at `path`, so that its templates still lead to the same charts.
Result<WorldFile> withWorldPath(const WorldFile& world, const std::string& path);
Result<WorldFile> withWorldNote(const WorldFile& world, const std::string& note);
Result<WorldFile> withGrid(const WorldFile& world, Grid grid);

/// The last, named after its chart. `chartPath` is absolute.
Result<WorldFile> withTemplateAdded(const WorldFile& world, const std::string& chartPath);
Result<WorldFile> withTemplateChart(const WorldFile& world, int index, const std::string& chartPath);
/// Its agents follow. Charts that name it do not, which the check reports.
Result<WorldFile> withTemplateRenamed(const WorldFile& world, int index, const std::string& name);
/// And without its agents.
Result<WorldFile> withoutTemplate(const WorldFile& world, int index);

/// The last, named after its template.
Result<WorldFile> withAgentAdded(const WorldFile& world, const std::string& templateName, GridCell cell);
/// The last, on the next cell.
Result<WorldFile> withAgentCopied(const WorldFile& world, int entry);
/// Setup values that name it follow. `checked` says which variables hold agents.
Result<WorldFile> withAgentRenamed(const WorldFile& world, int entry, const std::string& name,
                                   const CheckedWorld& checked);
Result<WorldFile> withAgentPlaced(const WorldFile& world, int entry, std::optional<GridCell> cell);
/// With no value, the key is left out.
Result<WorldFile> withAgentKey(const WorldFile& world, int entry, std::string_view key,
                               std::optional<Json> value);
Result<WorldFile> withAgentSetup(const WorldFile& world, int entry, std::string_view variable,
                                 std::optional<Json> value);
Result<WorldFile> withoutAgent(const WorldFile& world, int entry);

} // namespace statewick

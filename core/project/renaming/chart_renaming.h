#pragma once

#include "core/compile/compilation.h"
#include "core/project/renaming/rename.h"

namespace statewick::inline projects {

using EditedCharts = std::map<const ProjectFile*, Chart>;

/// Compiles from what the project has read, with `edited` in place of those files.
Compilation compileInProject(const Project& project, const ProjectFile& chart,
                             const EditedCharts& edited = {});

/// The charts that a rename changes. Files that meet in one machine, one world or one balance file share a
/// name, so it spreads through all of those. Unless it `judges`, it refuses only a name that cannot be
/// written.
Result<EditedCharts> renameInCharts(const Project& project, const Renamed& renamed, const std::string& name,
                                    bool judges);

Error outsideTheProject(const ProjectFile& chart, const std::string& name);

} // namespace statewick::inline projects

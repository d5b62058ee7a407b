#pragma once

#include "core/project/renaming/name_changes.h"

namespace statewick::inline projects {

/// The text of a scenario, a world or a balance file, with the new names of the charts that it plays.
Result<std::string> renameInScript(const Project& project, const ProjectFile& file,
                                   const ChangesByChart& changes);

} // namespace statewick::inline projects

#pragma once

#include "core/project/project_edit.h"

namespace statewick::inline projects {

/// Moves or renames a file, and keeps right what it names and what names it.
Result<ProjectEdit> planMove(const Project& project, const ProjectFile& file, const std::string& path);

} // namespace statewick::inline projects

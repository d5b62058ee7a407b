#pragma once

#include "core/project/project_edit.h"

namespace statewick::inline projects {

/// The keys of charts, and the lines of other files, whose text `matches`. It stops after `most`.
std::vector<ProjectPlace>
searchProject(const Project& project, const std::function<bool(std::string_view)>& matches, std::size_t most);

} // namespace statewick::inline projects

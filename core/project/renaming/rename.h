#pragma once

#include "core/chart/place.h"
#include "core/project/project_edit.h"

namespace statewick::inline projects {

/// A state, a declaration, an event's param, an enum's value or a variant, in the file that has it.
struct Renamed {
    const ProjectFile* file;
    Place place;

    const std::string& name() const;
};

/// Looks a name up in a chart and its parts: a state by any reference, `Mood.calm` for a value, `hit.damage`
/// for a param. Unless it is empty, `kind` says which is meant of several: "state", "event", "variable" and
/// so on.
Result<Renamed> findRenamed(const Project& project, const ProjectFile& chart, const std::string& name,
                            std::string_view kind = {});

/// Renames it in every file that refers to it. It refuses if a chart would get an error or behave otherwise,
/// or if a file that may refer to it cannot be read.
Result<ProjectEdit> planRename(const Project& project, const Renamed& renamed, const std::string& name);

/// The places that a rename would change.
std::vector<ProjectPlace> findProjectUsages(const Project& project, const Renamed& renamed);

/// What other files have to change, now that `chart` has been saved with other names than the project has for
/// it.
Result<ProjectEdit> planFollowingRenames(const Project& project, const ProjectFile& file, const Chart& chart);

} // namespace statewick::inline projects

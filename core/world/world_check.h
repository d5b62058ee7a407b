#pragma once

#include "core/compile/problem.h"
#include "core/world/world_file.h"
#include "core/world/world_plan.h"

namespace statewick {

struct CheckedWorld {
    /// Null if there are errors.
    std::shared_ptr<const WorldPlan> plan;
    /// The world's own, and those of its charts.
    std::vector<Problem> problems;
};

/// Reads and compiles the templates, and checks that they and the agents fit together.
CheckedWorld checkWorld(const WorldFile& file);
/// Fails if the file cannot be read as a world at all.
Result<CheckedWorld> loadWorld(const std::string& path);

} // namespace statewick

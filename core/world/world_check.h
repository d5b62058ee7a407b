#pragma once

#include "core/chart/chart_reader.h"
#include "core/compile/problem.h"
#include "core/world/world_file.h"
#include "core/world/world_plan.h"

#include <map>

namespace statewick::inline worlds {

struct CheckedWorld {
    /// Null if there are errors.
    std::shared_ptr<const WorldPlan> plan;
    /// The problems of its charts, and its own, whose place is an item of `agents` or `templates`.
    std::vector<Problem> problems;
    /// By template, for each that can run.
    std::map<std::string, std::shared_ptr<const Program>, std::less<>> programs = {};
    /// The paths of the charts that it uses, whether or not they could be read.
    std::vector<std::string> sources = {};
};

/// Charts that are open in the editor, to use in place of their files, by canonical path.
using OpenChartFiles = std::map<std::string, ChartFile>;

/// Reads and compiles the templates, and checks that they and the agents fit together.
CheckedWorld checkWorld(const WorldFile& file, const OpenChartFiles& openCharts = {});
/// Fails if the file cannot be read as a world at all.
Result<CheckedWorld> loadWorld(const std::string& path);

} // namespace statewick::inline worlds

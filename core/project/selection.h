// What a command means by the files and folders that it is given.
#pragma once

#include "core/base/result.h"

#include <vector>

namespace statewick::inline projects {

/// A file to work on.
struct Selected {
    std::string path;
    /// Whether the user gave this very path, and so should hear why nothing can be done with it.
    bool isNamed = false;
};

/// The charts, and perhaps the worlds, each once. A module or a chart that is only included gives way to its
/// users, which are looked for in its project and among the paths.
Result<std::vector<Selected>> selectWholes(const std::vector<std::string>& paths, bool wantsWorlds);

/// The scenarios in the folders, those that are named, and those that play a chart or a world that is named.
Result<std::vector<std::string>> selectScenarios(const std::vector<std::string>& paths);

/// Every chart, each once.
Result<std::vector<Selected>> selectCharts(const std::vector<std::string>& paths);

} // namespace statewick::inline projects

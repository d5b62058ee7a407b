#pragma once

#include "app/cli/commands.h"
#include "core/base/result.h"

namespace statewick::cli {

struct ScenarioResult {
    std::string path;
    ExitStatus status = ExitStatus::Fine;
    std::vector<Error> failures = {};
};

/// The results as JUnit XML, which build servers read.
std::string toJunit(const std::vector<ScenarioResult>& results);

} // namespace statewick::cli

#pragma once

#include "core/compile/problem.h"
#include "core/debug/chart_tests.h"
#include "core/project/project.h"
#include "core/verify/verifier.h"

namespace statewick::inline projects {

/// What `check`, `test` and `verify` would say of one file.
struct FileHealth {
    int errors = 0;
    int warnings = 0;
    /// The first error or warning; or for a scenario, its first failure.
    std::string trouble = {};
    bool hasConflicts = false;
    /// For a scenario whose chart or world can run.
    std::optional<bool> passes = {};
    /// Whether it is a chart that runs by itself.
    bool canBeVerified = false;
    std::optional<Proof> verdict = {};
};

/// A part is judged through its users. It leaves the verdict open.
FileHealth checkAndTest(const Project& project, const ProjectFile& file, const CancelCheck& isCancelled);

/// Only for a chart that can be verified.
Proof verdictOf(const Project& project, const ProjectFile& chart, const SearchLimits& limits);

/// Changes whenever a file does that the health of this one depends on.
std::size_t stampOfHealth(const Project& project, const ProjectFile& file);

/// Fails if the file cannot be read as either.
Result<std::vector<Problem>> problemsOfWorldOrBalance(const std::string& path);

} // namespace statewick::inline projects

#pragma once

#include "core/compile/problem.h"
#include "core/world/world_plan.h"

namespace statewick::inline worlds {

struct TemplateProblem {
    int templateIndex;
    ProblemCode code;
    std::string message;
};

/// What is wrong with charts that are each correct, once they are in one world: the world's functions, the
/// templates that they name, and messages that their receiver cannot take.
std::vector<TemplateProblem> findTemplateProblems(const WorldPlan& plan);

} // namespace statewick::inline worlds

#pragma once

#include "core/scenario/input.h"
#include "core/search/play.h"

// Between the search, which needs only the runtime, and the languages of charts and scenarios.
namespace statewick::inline verification {

/// The stubs, rolls and calls that make a simulation go that way.
std::vector<Input> inputsOf(const Definition& definition, const Play& play);

/// A play that has the start in it, as a scenario that expects all that it brings about.
std::string scenarioOf(const std::shared_ptr<const Program>& program, const Play& play);

/// As scenarioOf(), without the expectations, except the first if the start asks the game anything.
std::string bareScenarioOf(const std::shared_ptr<const Program>& program, const Play& play);

/// A bare scenario that ends by expecting the goal.
std::string scenarioOfPlan(const std::shared_ptr<const Program>& program, const Play& play, const Node& goal);

/// A condition, as a goal for findPlan().
Result<Node> compileGoal(const Definition& definition, std::string_view text);

} // namespace statewick::inline verification

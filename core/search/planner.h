#pragma once

#include "core/base/result.h"
#include "core/search/play.h"
#include "core/search/search_limits.h"

namespace statewick {

/// The answer of the planner.
struct Plan {
    enum class Kind : std::uint8_t {
        Found,
        Impossible, ///< a complete search found no way
        Unknown,    ///< the search was not complete
    };

    Kind kind = Kind::Unknown;
    /// The costs of all the transitions that it takes.
    double cost = 0;
    Play play = {};
    /// Why there is no plan, or why a cheaper one may have been missed.
    std::vector<std::string> reasons = {};
    std::int64_t states = 0;
};

/// Whether a plan may have the game set the chart's inputs. A way that leaves them alone always comes first.
enum class PlanInputs : std::uint8_t { LeftAlone, SetIfNeeded };

/// The cheapest way, free of faults, to make a condition true from where the machine is now. One that has not
/// started begins with its start. The machine and its host are left alone.
Plan findPlan(const Machine& machine, const Node& goal, const SearchLimits& limits = {},
              PlanInputs inputs = PlanInputs::LeftAlone);

/// The same for getting to a state, even one that is left at once, such as a choice.
Plan findPlanToEnter(const Machine& machine, StateIndex state, const SearchLimits& limits = {},
                     PlanInputs inputs = PlanInputs::LeftAlone);

/// A goal for a game that has no compiler: to be in a state, by any reference, or else for a named guard to
/// hold.
Result<Node> goalNamed(const Definition& definition, std::string_view name);

} // namespace statewick

#include "core/verify/deep_planner.h"

#include "core/base/phrase.h"
#include "core/verify/hunt/hunter.h"
#include "core/verify/prover.h"

namespace statewick::inline verification {
namespace {

std::optional<Plan> huntForPlan(const Machine& machine, const Node& goal, bool isToEnter,
                                search::Budget& budget) {
    // As a rule, the goal has its say in which values are told apart.
    Definition withGoal = machine.program().definition();
    withGoal.rules = {{RuleKind::Possible, std::make_shared<Code>(Code{{}, goal})}};
    search::Prover prover(std::make_shared<Program>(std::move(withGoal)), budget);
    std::erase_if(prover.properties,
                  [&prover](const search::Property& each) { return prover.asksForAWay(each); });
    prover.climb(SIZE_MAX, 50'000);
    // A machine that runs may have been put where no game leads.
    if (machine.status() == Status::NotStarted &&
        (isToEnter ? prover.isNeverEntered[goal.index] : prover.isNeverMet.front())) {
        return Plan{.kind = Plan::Kind::Impossible, .reasons = {phrase("no way leads there")}};
    }
    std::optional<Plan> plan;
    const auto isSighted = [&](search::TrialGame& game) {
        const Result<Value> holds = game.evaluate(goal);
        return game.hasStepped && !game.hasEverFaulted && holds && holds->asBool();
    };
    const auto take = [&](Play play, search::TrialGame& game) {
        std::ignore = game.evaluate(goal, &play.lastAnswers);
        if (!game.hasEverFaulted) {
            plan = {Plan::Kind::Found,
                    game.cost,
                    std::move(play),
                    {phrase("the chart has too many ways to try them all, so a cheaper one may exist")}};
        }
        return plan.has_value();
    };
    std::vector<search::Hunter::Quarry> quarries{{isSighted, take}};
    search::Hunter(prover.skeleton, machine, budget).hunt(quarries, 1'000'000);
    return plan;
}

} // namespace

Plan findAnyPlan(const Machine& machine, const Node& goal, bool isToEnter, const SearchLimits& limits) {
    const auto searchWithin = [&](const SearchLimits& within) {
        return isToEnter ? findPlanToEnter(machine, goal.index, within, PlanInputs::SetIfNeeded)
                         : findPlan(machine, goal, within, PlanInputs::SetIfNeeded);
    };
    search::Budget budget(limits);
    SearchLimits brief = limits;
    brief.seconds /= 3;
    brief.work = 1'500'000;
    Plan plan = searchWithin(brief);
    if (plan.kind != Plan::Kind::Unknown) {
        return plan;
    }
    if (std::optional<Plan> hunted = huntForPlan(machine, goal, isToEnter, budget)) {
        hunted->states = plan.states;
        return std::move(*hunted);
    }
    SearchLimits rest = limits;
    rest.seconds = std::max(0.0, limits.seconds - budget.secondsGone());
    return searchWithin(rest);
}

} // namespace statewick::inline verification

#include "core/search/planner.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/search/state_space.h"
#include "core/search/trace.h"

#include <algorithm>
#include <queue>

namespace statewick {
namespace search {
namespace {

/// Dijkstra's search. Of two ways that cost the same, the one with fewer moves wins.
class DijkstraSearch {
public:
    /// To enter `stateToEnter`, if there is one, is as good as the goal.
    DijkstraSearch(const Machine& machine, const Node& goal, StateIndex stateToEnter, Budget& budget,
                   bool triesReactions, bool setsInputs)
        : m_goal(goal), m_stateToEnter(stateToEnter), m_budget(budget),
          m_generator(machine, {.conditions = {&goal}, .setsInputs = setsInputs}, budget),
          m_space(m_generator, m_generator.originKey()) {
        m_generator.tryReactions(triesReactions);
    }

    Plan run();

    const SuccessorGenerator& generator() const { return m_generator; }

private:
    /// The cost, and then the number of moves.
    using Price = std::pair<double, std::uint32_t>;
    using Entry = std::pair<Price, std::uint32_t>;

    std::uint32_t findGoal();
    std::uint32_t findGoalWithinMemory();
    bool isEnteringRun() {
        return m_stateToEnter != noState && m_generator.observer().hasEntered(m_stateToEnter) &&
               m_generator.isFaultFree();
    }
    bool relax(std::uint32_t from);
    /// Why the search was not complete.
    std::vector<std::string> reasonsAfter(std::uint32_t goal);
    void buildPlan(std::uint32_t state, Plan& plan);

    const Node& m_goal;
    StateIndex m_stateToEnter;
    /// The cheapest known run that enters `m_stateToEnter`: the whole price, and the state that it begins in.
    std::optional<Entry> m_cheapestEntering;
    Budget& m_budget;
    SuccessorGenerator m_generator;
    StateSpace m_space;
    std::vector<Price> m_prices{{0, 0}};
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> m_open;
    bool m_hasMetFault = false;
};

bool DijkstraSearch::relax(std::uint32_t from) {
    const Words key = m_generator.target();
    m_hasMetFault |= !m_generator.choices().faults.empty();
    if (!m_generator.isFaultFree()) {
        return true;
    }
    const Price price(m_prices[from].first + m_generator.observer().cost, m_prices[from].second + 1);
    if (isEnteringRun() && (!m_cheapestEntering || price < m_cheapestEntering->first)) {
        m_cheapestEntering = {price, from};
    }
    const std::uint64_t hash = WordTable::hashOf(key);
    std::uint32_t state = m_space.keys().find(key, hash);
    if (state == noEntry) {
        if (!m_budget.allowsStates(m_space.size())) {
            return false;
        }
        state = m_space.add(key, hash, from);
        m_prices.push_back(price);
    } else if (price >= m_prices[state]) {
        return true;
    }
    m_prices[state] = price;
    m_space.setParent(state, from);
    m_open.emplace(price, state);
    return true;
}

std::uint32_t DijkstraSearch::findGoal() {
    for (m_open.emplace(m_prices[0], 0); !m_open.empty() && m_budget.spend();) {
        const Entry next = m_open.top();
        const std::uint32_t state = next.second;
        if (m_cheapestEntering && m_cheapestEntering->first <= next.first) {
            break;
        }
        m_open.pop();
        if (next.first != m_prices[state] || m_space.findSubsumer(m_space.keys()[state]) != noEntry) {
            continue;
        }
        m_space.addSubsumer(state);
        m_generator.load(m_space.keys()[state]);
        if (m_generator.isAtRest() && m_generator.canBe(m_goal, true)) {
            m_cheapestEntering.reset();
            return state;
        }
        m_generator.expand([&] { return relax(state); });
    }
    return m_cheapestEntering ? m_cheapestEntering->second : noEntry;
}

/// The system may run out of memory before the limit is reached.
std::uint32_t DijkstraSearch::findGoalWithinMemory() {
    m_budget.bytesInUse = [this] {
        return m_space.bytes() + m_prices.capacity() * sizeof(Price) + 2 * m_open.size() * sizeof(Entry);
    };
#ifdef __cpp_exceptions
    try {
        return findGoal();
    } catch (const std::bad_alloc&) {
        m_open = {};
        m_cheapestEntering.reset();
        m_budget.stop(Budget::Stop::Memory);
        return noEntry;
    }
#else
    return findGoal();
#endif
}

void DijkstraSearch::buildPlan(std::uint32_t state, Plan& plan) {
    const std::vector<HostAnswer> lastAnswers =
        m_cheapestEntering ? std::vector<HostAnswer>() : m_generator.choices().answers;
    const bool needsLuck = !m_cheapestEntering && !m_generator.choices().rolls.empty();
    Trace trace(m_generator);
    if (!m_cheapestEntering) {
        trace.endMeeting(m_goal, lastAnswers);
    }
    bool isTraced = trace.follow(m_space, state) && !needsLuck;
    const bool isDearer = trace.cost() > m_prices[state].first;
    if (isTraced && m_cheapestEntering) {
        isTraced = trace.addRun([&] {
            return isEnteringRun() &&
                   m_prices[state].first + m_generator.observer().cost <= m_cheapestEntering->first.first;
        });
    }
    std::optional<Play> play = isTraced ? trace.toPlay() : std::nullopt;

    if (!play) {
        plan.reasons.push_back(
            phrase("the cheapest way is too long, or cannot be played again as a scenario"));
        return;
    }
    if (isDearer) {
        plan.reasons.push_back(phrase("a cheaper way needs a query to change its answer within one call"));
    }
    plan.kind = Plan::Kind::Found;
    plan.cost = trace.cost();
    plan.play = {std::move(play->steps), lastAnswers};
}

std::vector<std::string> DijkstraSearch::reasonsAfter(std::uint32_t goal) {
    std::vector<std::string> reasons(m_generator.incompleteBecause().begin(),
                                     m_generator.incompleteBecause().end());
    if ((goal == noEntry || m_cheapestEntering) && m_budget.stopped() != Budget::Stop::None) {
        reasons.push_back(m_space.explainStop(m_budget, m_generator));
    }
    m_budget.beginReporting();
    return reasons;
}

Plan DijkstraSearch::run() {
    const std::uint32_t state = findGoalWithinMemory();
    Plan plan{.reasons = reasonsAfter(state), .states = m_space.size() - 1};
    if (state != noEntry) {
        buildPlan(state, plan);
    } else if (plan.reasons.empty()) {
        plan.kind = Plan::Kind::Impossible;
        plan.reasons.push_back(m_hasMetFault ? phrase("no way without a fault leads there")
                                             : phrase("no way leads there"));
    }
    return plan;
}

/// Runs as many searches as it takes to answer one question, within one budget.
class Planner {
public:
    Planner(const Machine& machine, const Node& goal, StateIndex stateToEnter, const SearchLimits& limits)
        : m_machine(machine), m_goal(goal), m_stateToEnter(stateToEnter), m_budget(limits) {}

    Plan plan(PlanInputs inputs);

private:
    Plan searchWith(bool setsInputs);

    const Machine& m_machine;
    const Node& m_goal;
    StateIndex m_stateToEnter;
    Budget m_budget;
    bool m_hasInputs = false;
};

/// A way counts on the game's acting inside a call only if there is no other.
Plan Planner::searchWith(bool setsInputs) {
    DijkstraSearch plain(m_machine, m_goal, m_stateToEnter, m_budget, false, setsInputs);
    Plan plan = plain.run();
    m_hasInputs = !plain.generator().inputs().empty();
    if (plan.kind == Plan::Kind::Impossible && plain.generator().couldEverReact()) {
        return DijkstraSearch(m_machine, m_goal, m_stateToEnter, m_budget, true, setsInputs).run();
    }
    return plan;
}

Plan Planner::plan(PlanInputs inputs) {
    Plan plain = searchWith(false);
    const bool maySet = inputs == PlanInputs::SetIfNeeded;
    if (!m_hasInputs || plain.kind == Plan::Kind::Found || (plain.kind == Plan::Kind::Unknown && !maySet)) {
        return plain;
    }
    Plan wider = searchWith(true);
    if (wider.kind != Plan::Kind::Found || maySet) {
        return wider;
    }
    const auto set = std::ranges::find(wider.play.steps, PlayStep::Kind::Set, &PlayStep::kind);
    if (set == wider.play.steps.end()) {
        return wider;
    }
    const std::string& name = m_machine.program().definition().variables[set->variable].name;
    return {.reasons = {phrase("there is no way unless the game sets an input, such as {}", quote(name))},
            .states = wider.states};
}

bool hasTooManyClocks(const Machine& machine, const Node& goal) {
    std::size_t clocks = machine.timers().size();
    if (!machine.ongoing().cooldowns.empty() || !machine.ongoing().clocks.empty()) {
        const ConeOfInfluence cone = findConeOfInfluence(machine.program(), std::array{&goal});
        clocks += OngoingCodec(machine.program(), cone).countClocks(machine.state());
    }
    return std::cmp_greater_equal(clocks, MoveTiming::mostClocks);
}

Plan planFor(const Machine& machine, const Node& goal, StateIndex stateToEnter, const SearchLimits& limits,
             PlanInputs inputs) {
    if (machine.isPaused() || machine.isInCall()) {
        return {.reasons = {phrase("the machine is in the middle of a step; plan once it is at rest")}};
    }
    if (anyNode(machine.program().definition(), goal, readsEvent)) {
        return {.reasons = {phrase(
                    "a goal is judged at rest, where there is no event; keep what it needs in a variable")}};
    }
    if (hasTooManyClocks(machine, goal)) {
        return {.reasons = {phrase("too many timers and delayed sends are running; bound them by giving each "
                                   "send a label with 'as'")}};
    }
#ifdef __cpp_exceptions
    try {
        return Planner(machine, goal, stateToEnter, limits).plan(inputs);
    } catch (const std::bad_alloc&) {
        return {.reasons = {phrase("the search ran out of memory; give it a lower limit")}};
    }
#else
    return Planner(machine, goal, stateToEnter, limits).plan(inputs);
#endif
}

} // namespace
} // namespace search

Plan findPlan(const Machine& machine, const Node& goal, const SearchLimits& limits, PlanInputs inputs) {
    return search::planFor(machine, goal, noState, limits, inputs);
}

Plan findPlanToEnter(const Machine& machine, StateIndex state, const SearchLimits& limits,
                     PlanInputs inputs) {
    return search::planFor(machine, {Op::InState, Type::Bool, state}, state, limits, inputs);
}

Result<Node> goalNamed(const Definition& definition, std::string_view name) {
    if (const StateIndex state = definition.tree.find(name).unique(); state != noState) {
        return Node{Op::InState, Type::Bool, state};
    }
    const auto guard = std::ranges::find(definition.guards, name, &Definition::NamedCode::name);
    if (guard == definition.guards.end()) {
        return Error{phrase("{} is neither one state nor a named guard; name one", quote(name))};
    }
    return Node{Op::Guard, Type::Bool, static_cast<std::int32_t>(guard - definition.guards.begin())};
}

} // namespace statewick

#include "core/search/planner.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/search/state_space.h"
#include "core/search/trail.h"

#include <algorithm>
#include <queue>

namespace statewick {
namespace search {
namespace {

/// Dijkstra's search. Of two ways that cost the same, the one with fewer moves wins.
class CheapestSearch {
public:
    /// To enter the state `passing`, if there is one, is as good as the goal.
    CheapestSearch(const Machine& machine, const Node& goal, StateIndex passing, Budget& budget,
                   bool keepsAnswers)
        : m_goal(goal), m_passing(passing), m_budget(budget),
          m_explorer(machine, {.conditions = {&goal}, .keepsAnswers = keepsAnswers}, budget),
          m_space(m_explorer, m_explorer.originKey()) {}

    Plan run();
    /// Whether a way was found that the real machine would not take.
    bool hasFailedReplay = false;

private:
    using Price = std::pair<double, std::uint32_t>;
    using Entry = std::pair<Price, std::uint32_t>;

    std::uint32_t findGoal();
    std::uint32_t findGoalWithinMemory();
    bool isSoundRun() const { return !m_explorer.target().empty() && m_explorer.chooser().faults.empty(); }
    bool isPassingRun() {
        return m_passing != noState && m_explorer.watcher().hasEntered(m_passing) && isSoundRun();
    }
    bool offerRun(std::uint32_t from);
    void trace(std::uint32_t state, Plan& plan);

    const Node& m_goal;
    StateIndex m_passing;
    /// The cheapest run that is known to enter it: the whole price, and the state that the run begins in.
    std::optional<Entry> m_passage;
    Budget& m_budget;
    Explorer m_explorer;
    StateSpace m_space;
    std::vector<Price> m_prices{{0, 0}};
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> m_open;
    bool m_hasMetFault = false;
};

bool CheapestSearch::offerRun(std::uint32_t from) {
    const Words key = m_explorer.target();
    m_hasMetFault |= !m_explorer.chooser().faults.empty();
    if (!isSoundRun()) {
        return true;
    }
    const Price price(m_prices[from].first + m_explorer.watcher().cost, m_prices[from].second + 1);
    if (isPassingRun() && (!m_passage || price < m_passage->first)) {
        m_passage = {price, from};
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

std::uint32_t CheapestSearch::findGoal() {
    for (m_open.emplace(m_prices[0], 0); !m_open.empty() && m_budget.spend();) {
        const Entry next = m_open.top();
        const std::uint32_t state = next.second;
        if (m_passage && m_passage->first <= next.first) {
            break;
        }
        m_open.pop();
        if (next.first != m_prices[state] || m_space.findCover(m_space.keys()[state]) != noEntry) {
            continue;
        }
        m_space.letCover(state);
        m_explorer.load(m_space.keys()[state]);
        if (m_explorer.isAtRest() && m_explorer.canBe(m_goal, true)) {
            m_passage.reset();
            return state;
        }
        m_explorer.expand([&] { return offerRun(state); });
    }
    return m_passage ? m_passage->second : noEntry;
}

/// The system may have less than the limit.
std::uint32_t CheapestSearch::findGoalWithinMemory() {
#ifdef __cpp_exceptions
    try {
        return findGoal();
    } catch (const std::bad_alloc&) {
        m_open = {};
        m_passage.reset();
        m_budget.stop(Budget::Stop::Memory);
        return noEntry;
    }
#else
    return findGoal();
#endif
}

void CheapestSearch::trace(std::uint32_t state, Plan& plan) {
    const std::vector<HostAnswer> lastAnswers =
        m_passage ? std::vector<HostAnswer>() : m_explorer.chooser().answers;
    const bool needsLuck = !m_passage && !m_explorer.chooser().rolls.empty();
    Trail trail(m_explorer);
    bool isTraced = trail.follow(m_space, state) && !needsLuck;
    const bool isDearer = trail.cost() > m_prices[state].first;
    if (isTraced && m_passage) {
        isTraced = trail.addRun([&] {
            return isPassingRun() &&
                   m_prices[state].first + m_explorer.watcher().cost <= m_passage->first.first;
        });
    }
    std::optional<Play> play = isTraced ? trail.toPlay() : std::nullopt;
    hasFailedReplay = !play;
    if (!play) {
        plan.reasons.push_back(
            phrase("the cheapest way is too long, or cannot be played again as a scenario"));
        return;
    }
    if (isDearer) {
        plan.reasons.push_back(phrase("a cheaper way needs a query to change its answer within one call"));
    }
    plan.kind = Plan::Kind::Found;
    plan.cost = trail.cost();
    plan.play = {std::move(play->steps), lastAnswers};
}

Plan CheapestSearch::run() {
    m_budget.measure = [this] {
        return m_space.bytes() + m_prices.capacity() * sizeof(Price) + 2 * m_open.size() * sizeof(Entry);
    };
    const std::uint32_t state = findGoalWithinMemory();
    Plan plan{.reasons = {m_explorer.doubts().begin(), m_explorer.doubts().end()},
              .states = m_space.size() - 1};
    if ((state == noEntry || m_passage) && m_budget.stopped() != Budget::Stop::None) {
        plan.reasons.push_back(m_space.explainStop(m_budget, m_explorer));
    }
    m_budget.beginReporting();
    if (state != noEntry) {
        trace(state, plan);
    } else if (plan.reasons.empty()) {
        plan.kind = Plan::Kind::Impossible;
        plan.reasons.push_back(m_hasMetFault ? phrase("no way without a fault leads there")
                                             : phrase("no way leads there"));
    }
    return plan;
}

/// A longer way may replay where the cheapest needs a query to change its answer within one call.
Plan searchUntilItReplays(const Machine& machine, const Node& goal, StateIndex passing,
                          const SearchLimits& limits) {
    Budget budget(limits);
    Plan plan;
    for (const bool keepsAnswers : {false, true}) {
        CheapestSearch cheapest(machine, goal, passing, budget, keepsAnswers);
        Plan found = cheapest.run();
        if (!keepsAnswers) {
            plan = std::move(found);
        } else if (found.kind == Plan::Kind::Found) {
            found.reasons = plan.reasons;
            plan = std::move(found);
        }
        if (!cheapest.hasFailedReplay) {
            break;
        }
    }
    return plan;
}

Plan planFor(const Machine& machine, const Node& goal, StateIndex passing, const SearchLimits& limits) {
    if (machine.isPaused() || machine.isInCall()) {
        return {.reasons = {phrase("the machine is in the middle of a step; plan once it is at rest")}};
    }
    if (anyPart(machine.program().definition(), goal, readsEvent)) {
        return {.reasons = {phrase(
                    "a goal is judged at rest, where there is no event; keep what it needs in a variable")}};
    }
    if (std::cmp_greater_equal(machine.timers().size(), Passage::mostClocks)) {
        return {.reasons = {phrase("too many timers and delayed sends are running; bound them by giving each "
                                   "send a label with 'as'")}};
    }
#ifdef __cpp_exceptions
    try {
        return searchUntilItReplays(machine, goal, passing, limits);
    } catch (const std::bad_alloc&) {
        return {.reasons = {phrase("the search ran out of memory; give it a lower limit")}};
    }
#else
    return searchUntilItReplays(machine, goal, passing, limits);
#endif
}

} // namespace
} // namespace search

Plan findPlan(const Machine& machine, const Node& goal, const SearchLimits& limits) {
    return search::planFor(machine, goal, noState, limits);
}

Plan findPlanToEnter(const Machine& machine, StateIndex state, const SearchLimits& limits) {
    return search::planFor(machine, {Op::InState, Type::Bool, state}, state, limits);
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

#include "core/verify/abstraction/way_out.h"

namespace statewick::abstraction {
namespace {

using Nodes = std::vector<std::uint32_t>;

constexpr Measures variableMeasures = (Measures{1} << 2 * AbstractEvaluator::mostRankedVariables) - 1;

class WaySolver {
public:
    WaySolver(const AbstractGraph& graph, const Quest& quest, search::Budget& budget)
        : m_graph(graph), m_quest(quest), m_budget(budget) {
        for (std::uint32_t label = 0; label < graph.labels().size(); ++label) {
            m_outcomes.push_back(quest.outcomeOf(graph.labels()[label]));
        }
        m_levels.resize(deepest + 1, {0, std::vector<bool>(graph.size()), std::vector<bool>(graph.size())});
    }

    WayOut solve() {
        Nodes all;
        for (std::uint32_t node = 1; node < m_graph.size(); ++node) {
            if (m_quest.isExempt && m_quest.isExempt(m_graph.node(node))) {
                m_levels[0].isWon[node] = true;
            } else if (!m_quest.staysInScope || m_graph.node(node).active.test(m_quest.scope)) {
                all.push_back(node);
            }
        }
        const std::vector<bool> hasHope = findHope(all);
        Nodes open;
        std::ranges::copy_if(all, std::back_inserter(open),
                             [&](std::uint32_t node) { return hasHope[node]; });
        win(open);
        if (m_quest.staysInScope) {
            m_isIdle = true;
            win(all);
        }
        WayOut way{std::vector(m_graph.size(), WayOut::Standing::Fine)};
        for (const std::uint32_t node : all) {
            if (isWanting(node)) {
                way.standings[node] = hasHope[node] ? WayOut::Standing::Doubtful : WayOut::Standing::Hopeless;
            }
        }
        return way;
    }

private:
    /// The player commits to one more measure at each level. Level 0 has none.
    struct Level {
        Measures measure;
        /// The nodes that a fall of the measure may lead to, and those that are known to lead to one.
        std::vector<bool> isInArena;
        std::vector<bool> isWon;
    };

    static constexpr std::size_t deepest = 3;

    bool isWanting(std::uint32_t node) const {
        return !m_levels[0].isWon[node] && m_graph.node(node).isAtRest &&
               m_graph.node(node).active.test(m_quest.scope);
    }

    /// The nodes from which any path at all leads to the goal.
    std::vector<bool> findHope(const Nodes& nodes) const {
        std::vector<bool> hasHope = m_levels[0].isWon;
        for (Nodes worklist = nodes; !worklist.empty();) {
            const std::uint32_t node = worklist.back();
            worklist.pop_back();
            if (hasHope[node] || (m_quest.staysInScope && !m_graph.node(node).active.test(m_quest.scope))) {
                continue;
            }
            m_graph.forEachLeaf(node, [&](const Branch& leaf) {
                const Quest::Outcome outcome = m_outcomes[leaf.label];
                const bool leadsOn = outcome == Quest::Outcome::Neutral && leaf.target != Branch::nowhere &&
                                     hasHope[leaf.target];
                hasHope[node] = hasHope[node] || leadsOn || outcome == Quest::Outcome::Reached ||
                                outcome == Quest::Outcome::Perhaps;
            });
            if (hasHope[node]) {
                std::ranges::copy_if(m_graph.predecessorsOf(node), std::back_inserter(worklist),
                                     [&](std::uint32_t from) { return !hasHope[from]; });
            }
        }
        return hasHope;
    }

    /// Tries the simple ways first, which settle most.
    void win(Nodes nodes) {
        std::erase_if(nodes, [this](std::uint32_t node) { return m_levels[0].isWon[node]; });
        m_workLeft = 200 * std::ssize(nodes) + 200'000;
        for (std::size_t depth = 0;
             depth <= deepest &&
             std::ranges::any_of(nodes, [this](std::uint32_t node) { return isWanting(node); });
             ++depth) {
            m_levels[0].isInArena.assign(m_graph.size(), false);
            for (const std::uint32_t node : nodes) {
                m_levels[0].isInArena[node] = true;
            }
            nodes = grow(0, depth, std::move(nodes));
        }
    }

    /// Wins what it can of the arena at this level, and returns the rest.
    Nodes grow(std::size_t level, std::size_t depth, Nodes rest) {
        attract(level, rest);
        for (bool hasGrown = level < depth; std::exchange(hasGrown, false);) {
            for (Measures untried = measuresFalling(level, rest);
                 untried != 0 && !rest.empty() && m_workLeft > 0; untried &= untried - 1) {
                const Nodes won = winByMeasure(level + 1, depth, untried & ~(untried - 1), rest);
                for (const std::uint32_t node : won) {
                    m_levels[level].isWon[node] = true;
                }
                if (!won.empty()) {
                    attract(level, rest);
                    hasGrown = true;
                }
            }
        }
        return rest;
    }

    /// The largest part of the arena in which the player can make the measure fall again and again.
    Nodes winByMeasure(std::size_t level, std::size_t depth, Measures measure, Nodes arena) {
        Level& own = m_levels[level];
        own.measure = measure;
        for (const std::uint32_t node : arena) {
            own.isInArena[node] = true;
        }
        for (bool hasShrunk = true; hasShrunk;) {
            const Nodes lost = grow(level, depth, arena);
            for (const std::uint32_t node : lost) {
                own.isInArena[node] = false;
            }
            std::erase_if(arena, [&own](std::uint32_t node) { return !own.isInArena[node]; });
            for (const std::uint32_t node : arena) {
                own.isWon[node] = false;
            }
            hasShrunk = !lost.empty() && !arena.empty();
        }
        for (const std::uint32_t node : arena) {
            own.isInArena[node] = false;
        }
        return arena;
    }

    Measures measuresFalling(std::size_t level, const Nodes& nodes) const {
        Measures falling = 0;
        for (const std::uint32_t node : nodes) {
            m_graph.forEachLeaf(node, [&falling](const Branch& leaf) { falling |= leaf.falls; });
        }
        for (std::size_t outer = 1; outer <= level; ++outer) {
            // Waiting for a timer may be a part of driving a variable, but hardly the other way round.
            falling &= ~m_levels[outer].measure &
                       ((m_levels[outer].measure & variableMeasures) == 0 ? ~variableMeasures : ~Measures());
        }
        return m_isIdle ? falling : falling & ~AbstractMachine::taskMeasures;
    }

    void attract(std::size_t level, Nodes& rest) {
        Level& own = m_levels[level];
        std::erase_if(rest, [&own](std::uint32_t node) { return own.isWon[node]; });
        for (Nodes worklist = rest; !worklist.empty() && --m_workLeft > 0 && m_budget.spend();) {
            const std::uint32_t node = worklist.back();
            worklist.pop_back();
            if (!own.isWon[node] && isWon(level, node)) {
                own.isWon[node] = true;
                std::ranges::copy_if(
                    m_graph.predecessorsOf(node), std::back_inserter(worklist),
                    [&own](std::uint32_t from) { return own.isInArena[from] && !own.isWon[from]; });
            }
        }
        std::erase_if(rest, [&own](std::uint32_t node) { return own.isWon[node]; });
    }

    bool isWon(std::size_t level, std::uint32_t node) const {
        using Role = AbstractMove::Role;
        std::optional<bool> isWonByWaiting;
        for (const AbstractGraph::Move& move : m_graph.movesOf(node)) {
            if (move.role == Role::Due || (m_isIdle && move.role == Role::TaskEnd)) {
                isWonByWaiting = isWonByWaiting.value_or(true) && isWonAt(level, move.root, true);
            } else if (move.role != Role::Aside && !m_isIdle &&
                       isWonAt(level, move.root, move.role != Role::TaskEnd)) {
                return true;
            }
        }
        return isWonByWaiting.value_or(false);
    }

    /// A task that the player ends at once takes no time, so no timer can be said to fall.
    bool isWonAt(std::size_t level, std::uint32_t index, bool passesTime) const {
        const std::vector<Branch>& branches = m_graph.branches();
        const Branch& branch = branches[index];
        if (branch.decider == Decider::Nobody) {
            return isGood(level, branch, passesTime ? branch.falls : branch.falls & variableMeasures);
        }
        const bool isPlayers =
            branch.decider == Decider::Dice || (branch.decider == Decider::Game && !m_isIdle);
        for (std::uint32_t child = index + 1; child < branch.end; child = branches[child].end) {
            if (isWonAt(level, child, passesTime) == isPlayers) {
                return isPlayers;
            }
        }
        return !isPlayers;
    }

    bool isGood(std::size_t level, const Branch& leaf, Measures falls) const {
        const Quest::Outcome outcome = m_outcomes[leaf.label];
        if (outcome == Quest::Outcome::Reached || outcome == Quest::Outcome::Left) {
            return outcome == Quest::Outcome::Reached || m_isIdle;
        }
        for (std::size_t outer = 0;
             leaf.target != Branch::nowhere && outer <= level && (leaf.rises & m_levels[outer].measure) == 0;
             ++outer) {
            const Level& each = m_levels[outer];
            if (each.isWon[leaf.target] || ((falls & each.measure) != 0 && each.isInArena[leaf.target])) {
                return true;
            }
        }
        return false;
    }

    const AbstractGraph& m_graph;
    const Quest& m_quest;
    search::Budget& m_budget;
    std::vector<Quest::Outcome> m_outcomes;
    std::vector<Level> m_levels;
    /// Whether the game only lets time pass and ends tasks, and the opponent picks its answers.
    bool m_isIdle = false;
    std::int64_t m_workLeft = 0;
};

} // namespace

WayOut findWayOut(const AbstractGraph& graph, const Quest& quest, search::Budget& budget) {
    return WaySolver(graph, quest, budget).solve();
}

} // namespace statewick::abstraction

#include "core/base/phrase.h"
#include "core/compile/graph.h"
#include "core/compile/passes.h"
#include "core/runtime/definition/candidate_order.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// Looks for a circle in "once in this state, the machine surely goes on to that one at once".
/// Where it cannot be sure it says nothing, and leaves the loop to the runaway stop.
class LoopFinder {
public:
    explicit LoopFinder(Compilation& compilation)
        : m_compilation(compilation), m_definition(compilation.definition), m_tree(m_definition.tree),
          m_eventless(transitionsByPriority(m_definition)), m_escapes(m_tree.size()),
          m_holdsVeto(m_tree.size()), m_forced(m_tree.size(), -1), m_marks(m_tree.size(), Mark::Unseen) {
        for (std::vector<int>& list : m_eventless) {
            std::erase_if(list, [this](int index) { return !m_definition.transitions[index].isEventless(); });
            std::ranges::for_each(list, [this](int index) { noteEscape(index); });
        }
        for (StateIndex state = m_tree.size() - 1; state > rootState; --state) {
            if (m_definition.states[state].leaveIf || m_holdsVeto[state]) {
                m_holdsVeto[state] = true;
                m_holdsVeto[m_tree.parent(state)] = true;
            }
        }
    }

    void find() {
        for (StateIndex state = 1; state < m_tree.size(); ++state) {
            if (m_tree.isLeaf(state) && !isHistory(m_definition.kindOf(state))) {
                m_forced[state] = forcedTransition(state);
            }
        }
        for (StateIndex state = 1; state < m_tree.size(); ++state) {
            if (m_marks[state] == Mark::Unseen) {
                searchFrom(state);
            }
        }
    }

private:
    enum class Mark : std::uint8_t { Unseen, OnPath, Finished };

    struct Visit {
        StateIndex state;
        std::vector<StateIndex> unvisited;
    };

    /// Records, on each parallel state, up to two eventless transitions that may leave it.
    void noteEscape(int index) {
        const Definition::Transition& transition = m_definition.transitions[index];
        if (transition.targets.empty() && !transition.pop) {
            return;
        }
        const StateIndex domain =
            transition.pop ? rootState : m_definition.domainOf(transition, transition.targets);
        for (StateIndex state = transition.source; state >= domain; state = m_tree.parent(state)) {
            if ((state != domain || state == rootState) && m_escapes[state].size() < 2) {
                m_escapes[state].push_back(index);
            }
        }
    }

    bool otherRegionMayInterfere(StateIndex leaf, int transition) const {
        const auto isAnother = [transition](int index) { return index != transition; };
        const StateIndex source = m_definition.transitions[transition].source;
        bool isInRegion = false;
        for (StateIndex state = m_tree.parent(leaf); state != noState; state = m_tree.parent(state)) {
            const bool isParallel = m_definition.isParallel(state);
            isInRegion = isInRegion || isParallel;
            // Another region's leaf may pick a parent's transition, or take over one that this leaf inherits.
            if ((isParallel && (std::ranges::any_of(m_escapes[state], isAnother) || source <= state)) ||
                (isInRegion && m_definition.transitions[transition].targets.empty() &&
                 !m_eventless[state].empty())) {
                return true;
            }
        }
        return false;
    }

    /// The eventless transition that `leaf` tries first, or -1.
    int firstCandidate(StateIndex leaf) const {
        std::vector<int> tried;
        listCandidates(m_tree, leaf, tried, [&](StateIndex state, const auto& add) {
            const auto found = std::ranges::find_if(m_eventless[state], [&](int index) {
                return !isOffIn(m_definition, m_definition.transitions[index], leaf);
            });
            if (found != m_eventless[state].end()) {
                add(*found, m_definition.transitions[*found].first);
            }
        });
        return tried.empty() ? -1 : tried.front();
    }

    /// The transition that is surely taken as soon as `leaf` is active, or -1.
    int forcedTransition(StateIndex leaf) const {
        const int index = firstCandidate(leaf);
        const auto isWeighted = [this](int other) {
            return m_definition.transitions[other].weight != nullptr;
        };
        const bool endsMachine =
            m_definition.kindOf(leaf) == StateKind::Final && m_tree.parent(leaf) == rootState;
        if (index < 0 || endsMachine || std::ranges::any_of(m_eventless[leaf], isWeighted)) {
            return -1;
        }
        const Definition::Transition& transition = m_definition.transitions[index];
        const auto mayBeActiveToo = [&](StateIndex state) {
            return !m_tree.isAtOrInside(leaf, state) &&
                   m_definition.isParallel(m_tree.commonAncestor(leaf, state));
        };
        if (!isUnguarded(m_definition, transition) || transition.pop ||
            otherRegionMayInterfere(leaf, index) || std::ranges::any_of(transition.except, mayBeActiveToo) ||
            (transition.sparesItsTargets() && std::ranges::any_of(transition.targets, mayBeActiveToo))) {
            return -1;
        }
        if (transition.targets.empty() || transition.force) {
            return index;
        }
        const StateIndex domain = m_definition.domainOf(transition, transition.targets);
        return m_holdsVeto[m_definition.isParallel(domain) ? domain : m_tree.childToward(domain, leaf)]
                   ? -1
                   : index;
    }

    std::vector<StateIndex> successors(StateIndex state) const {
        if (!m_tree.isLeaf(state)) {
            const bool entersAll =
                m_definition.isParallel(state) && m_definition.states[state].initial.empty();
            return entersAll ? m_tree.children(state) : m_definition.states[state].initial;
        }
        if (m_forced[state] < 0) {
            return {};
        }
        const std::vector<StateIndex>& targets = m_definition.transitions[m_forced[state]].targets;
        return targets.empty() ? std::vector{state} : targets;
    }

    /// Depth first, with a stack of its own: a chain can be as long as the chart.
    void searchFrom(StateIndex start) {
        std::vector<Visit> path{{start, successors(start)}};
        m_marks[start] = Mark::OnPath;
        bool hasReported = false;
        while (!path.empty()) {
            if (path.back().unvisited.empty()) {
                m_marks[path.back().state] = Mark::Finished;
                path.pop_back();
                continue;
            }
            const StateIndex next = path.back().unvisited.back();
            path.back().unvisited.pop_back();
            if (m_marks[next] == Mark::Unseen) {
                m_marks[next] = Mark::OnPath;
                path.push_back({next, successors(next)});
            } else if (m_marks[next] == Mark::OnPath && !std::exchange(hasReported, true)) {
                report({std::ranges::find(path, next, &Visit::state), path.end()});
            }
        }
    }

    void report(std::span<const Visit> circle) {
        constexpr std::size_t shown = 6;
        std::vector<std::string> names;
        int blamed = -1;
        for (const Visit& visit : circle) {
            if (m_forced[visit.state] >= 0 && names.size() < shown) {
                blamed = blamed < 0 ? m_forced[visit.state] : blamed;
                names.push_back(m_tree.path(visit.state));
            }
        }
        names.push_back(names.size() < shown ? names.front() : "…");
        m_compilation.report(
            ProblemCode::EventlessLoop, m_compilation.transitions[blamed], {},
            phrase("{} goes round for ever without waiting; give one of its transitions an event, "
                   "a delay or a guard",
                   join(names, " → ")));
    }

    Compilation& m_compilation;
    const Definition& m_definition;
    const StateTree& m_tree;
    std::vector<std::vector<int>> m_eventless;
    std::vector<std::vector<int>> m_escapes;
    std::vector<bool> m_holdsVeto;
    std::vector<int> m_forced;
    std::vector<Mark> m_marks;
};

} // namespace

void findEventlessLoops(Compilation& compilation) {
    LoopFinder(compilation).find();
}

} // namespace statewick::inline analysis

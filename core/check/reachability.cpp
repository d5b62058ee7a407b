#include "core/check/finders.h"

#include "core/base/phrase.h"
#include "core/check/task_outcomes.h"
#include "core/compile/graph.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// Which states some run could enter, if every guard could pass.
class Reachability {
public:
    explicit Reachability(const Definition& definition)
        : m_definition(definition), m_tree(definition.tree), m_outgoing(transitionsByPriority(definition)),
          m_isReached(m_tree.size()), m_isEnteredByDefault(m_tree.size()), m_restartsChildren(m_tree.size()),
          m_waitingRegions(m_tree.size()) {
        for (StateIndex state = 1; state < m_tree.size(); ++state) {
            if (definition.isRegion(state)) {
                m_waitingRegions[m_tree.parent(state)].push_back(state);
            }
        }
        enterByDefault(rootState);
        while (!m_unexplored.empty()) {
            const StateIndex state = m_unexplored.back();
            m_unexplored.pop_back();
            restartIfRemembered(state);
            for (const int index : m_outgoing[state]) {
                const Definition::Transition& transition = definition.transitions[index];
                enter(transition.targets, definition.domainOf(transition, transition.targets));
            }
        }
    }

    bool isReached(StateIndex state) const { return m_isReached[state]; }

private:
    void reach(StateIndex state) {
        if (!m_isReached[state]) {
            m_isReached[state] = true;
            m_unexplored.push_back(state);
        }
    }

    /// A shallow history comes back to a child through its initial states, however it was first entered.
    void restartIfRemembered(StateIndex state) {
        if (state != rootState && m_isReached[state] && m_restartsChildren[m_tree.parent(state)]) {
            enterByDefault(state);
        }
    }

    void enterByDefault(StateIndex state) {
        reach(state);
        if (m_isEnteredByDefault[state]) {
            return;
        }
        m_isEnteredByDefault[state] = true;
        const std::vector<StateIndex>& initial = m_definition.states[state].initial;
        if (!isHistory(m_definition.kindOf(state))) {
            enter(initial, state);
            if (initial.empty()) {
                enterOtherRegions(state, {});
            }
            return;
        }
        const StateIndex parent = m_tree.parent(state);
        enter(initial, parent);
        if (m_definition.kindOf(state) == StateKind::History && !m_restartsChildren[parent]) {
            m_restartsChildren[parent] = true;
            for (const StateIndex child : m_tree.children(parent)) {
                restartIfRemembered(child);
            }
        }
    }

    void enter(std::vector<StateIndex> targets, StateIndex domain) {
        std::ranges::sort(targets);
        StateIndex previous = noState;
        for (const StateIndex target : targets) {
            enterByDefault(target);
            // What holds the previous target too was entered with it.
            for (StateIndex outer = m_tree.parent(target);
                 outer >= domain && !m_tree.isInside(previous, outer); outer = m_tree.parent(outer)) {
                reach(outer);
                enterOtherRegions(outer, targets);
            }
            previous = target;
        }
    }

    /// `targets` are sorted.
    void enterOtherRegions(StateIndex parallel, const std::vector<StateIndex>& targets) {
        for (const StateIndex region : std::exchange(m_waitingRegions[parallel], {})) {
            const auto next = std::ranges::upper_bound(targets, region);
            if (next != targets.end() && m_tree.isInside(*next, region)) {
                m_waitingRegions[parallel].push_back(region);
            } else {
                enterByDefault(region);
            }
        }
    }

    const Definition& m_definition;
    const StateTree& m_tree;
    std::vector<std::vector<int>> m_outgoing;
    std::vector<bool> m_isReached;
    std::vector<bool> m_isEnteredByDefault;
    std::vector<bool> m_restartsChildren;
    /// For each parallel state, the regions that have not yet been entered by default.
    std::vector<std::vector<StateIndex>> m_waitingRegions;
    std::vector<StateIndex> m_unexplored;
};

/// While a leaf that is not final is active, no state around it can finish, except by its task.
bool canHandleIn(const Definition& definition, const Definition::Transition& transition, StateIndex leaf) {
    const auto awaitsOwnEnd = [&](const Definition::Trigger& trigger) {
        return trigger.kind == Definition::Trigger::Kind::Done &&
               definition.tree.parent(leaf) == trigger.doneState && !isTaskOutcome(definition, trigger);
    };
    const bool onlyAwaitsOwnEnd =
        !transition.triggers.empty() && std::ranges::all_of(transition.triggers, awaitsOwnEnd);
    return !onlyAwaitsOwnEnd && !isOffIn(definition, transition, leaf);
}

/// For each state, whether a transition from another region takes it along.
std::vector<bool> statesLeftByOtherRegions(const Definition& definition) {
    const StateTree& tree = definition.tree;
    std::vector<bool> leavesParent(tree.size());
    std::vector<int> regionsThatLeave(tree.size());
    for (const Definition::Transition& transition : definition.transitions) {
        const StateIndex domain =
            transition.pop ? rootState : definition.domainOf(transition, transition.targets);
        for (StateIndex state = transition.source; leadsSomewhere(transition) && state > domain;
             state = tree.parent(state)) {
            if (definition.isRegion(state) && !leavesParent[state]) {
                leavesParent[state] = true;
                ++regionsThatLeave[tree.parent(state)];
            }
        }
    }
    std::vector<bool> isLeft(tree.size());
    for (StateIndex state = 1; state < tree.size(); ++state) {
        const StateIndex parent = tree.parent(state);
        isLeft[state] = isLeft[parent] || regionsThatLeave[parent] > (leavesParent[state] ? 1 : 0);
    }
    return isLeft;
}

/// For each state, whether a `push` leads to it, which means that it is to be left again.
std::vector<bool> statesPushedTo(const Definition& definition) {
    std::vector<bool> isPushedTo(definition.tree.size());
    for (const Definition::Transition& transition : definition.transitions) {
        for (const StateIndex target : transition.targets) {
            isPushedTo[target] = isPushedTo[target] || transition.push;
        }
    }
    return isPushedTo;
}

bool takesAnEvent(const Definition::Transition& transition) {
    return std::ranges::any_of(transition.triggers, [](const Definition::Trigger& trigger) {
        return trigger.kind == Definition::Trigger::Kind::Named ||
               trigger.kind == Definition::Trigger::Kind::Any;
    });
}

} // namespace

void findUnreachableStates(Compilation& compilation) {
    const StateTree& tree = compilation.definition.tree;
    const Reachability reachability(compilation.definition);
    for (StateIndex state = 1; state < tree.size(); ++state) {
        if (!reachability.isReached(state) && reachability.isReached(tree.parent(state))) {
            compilation.report(
                ProblemCode::UnreachableState, compilation.states[state], {},
                phrase("nothing leads to {} from the start; add a transition to it, or delete it",
                       quote(tree.name(state))));
        }
    }
}

void findDeadEnds(Compilation& compilation) {
    const Definition& definition = compilation.definition;
    const StateTree& tree = definition.tree;
    const std::vector<std::vector<int>> outgoing = transitionsByPriority(definition);
    const std::vector<bool> isLeftByAnother = statesLeftByOtherRegions(definition);
    const std::vector<bool> isPushedTo = statesPushedTo(definition);
    for (StateIndex leaf = 1; leaf < tree.size(); ++leaf) {
        if (!tree.isLeaf(leaf) || definition.kindOf(leaf) > StateKind::Parallel ||
            definition.states[leaf].rests) {
            continue;
        }
        bool handles = false;
        bool listens = false;
        bool isLeft = false;
        for (StateIndex source = leaf; source != noState && !isLeft; source = tree.parent(source)) {
            for (const int index : outgoing[source]) {
                if (!isLeft && canHandleIn(definition, definition.transitions[index], leaf)) {
                    handles = true;
                    listens = listens || takesAnEvent(definition.transitions[index]);
                    isLeft = leadsSomewhere(definition.transitions[index]);
                }
            }
        }
        // Such as Won or Dead, which cannot be final since the machine must go on answering.
        const bool isAnEnding = listens && !isPushedTo[leaf];
        const std::string name = quote(tree.name(leaf));
        if (!handles) {
            compilation.report(
                ProblemCode::DeadEnd, compilation.states[leaf], {},
                phrase("once in {}, nothing can happen any more; add a transition from it, or make it final",
                       name));
        } else if (!isLeft && !isAnEnding && !isLeftByAnother[leaf] && !isAlwaysActive(definition, leaf)) {
            compilation.report(ProblemCode::DeadEnd, compilation.states[leaf], {},
                               phrase("no transition can leave {}; add one, or turn on 'May stay for ever' "
                                      "('rests' in the file)",
                                      name));
        }
    }
}

} // namespace statewick::inline analysis

#include "core/check/finders.h"

#include "core/base/phrase.h"
#include "core/check/task_outcomes.h"
#include "core/compile/graph.h"

#include <algorithm>
#include <set>

// A timer and an outcome come once in a visit. A state that waits for nothing else is frozen if it misses
// them.
namespace statewick::inline analysis {
namespace {

enum class OneChance : std::uint8_t { Timer, Done, Failed };

bool awaitsChance(const Definition::Transition& transition, StateIndex state, OneChance chance) {
    if (chance == OneChance::Timer) {
        return transition.after && !transition.repeats;
    }
    return std::ranges::any_of(transition.triggers, [&](const Definition::Trigger& trigger) {
        return chance == OneChance::Done
                   ? trigger.kind == Definition::Trigger::Kind::Done && trigger.doneState == state
                   : trigger.kind == Definition::Trigger::Kind::Failed;
    });
}

/// Whether it can be taken only at one moment of a visit to its source.
bool hasOneChance(const Definition::Transition& transition) {
    const auto comesOnce = [&](const Definition::Trigger& trigger) {
        return trigger.kind == Definition::Trigger::Kind::Failed ||
               (trigger.kind == Definition::Trigger::Kind::Done && trigger.doneState == transition.source);
    };
    return transition.after
               ? !transition.repeats
               : !transition.isEventless() && std::ranges::all_of(transition.triggers, comesOnce);
}

class FallbackFinder {
public:
    explicit FallbackFinder(Compilation& compilation)
        : m_compilation(compilation), m_definition(compilation.definition), m_tree(m_definition.tree),
          m_outgoing(transitionsByPriority(m_definition)), m_movesInside(m_tree.size()),
          m_isSurelyLeft(m_tree.size()), m_inheritsWayOut(m_tree.size()), m_isHeardOutside(m_tree.size()) {
        for (const Definition::Transition& transition : m_definition.transitions) {
            for (StateIndex outer = m_tree.parent(transition.source);
                 leadsSomewhere(transition) && outer > rootState && !m_movesInside[outer];
                 outer = m_tree.parent(outer)) {
                m_movesInside[outer] = true;
            }
            for (const Definition::Trigger& trigger : transition.triggers) {
                if (trigger.kind == Definition::Trigger::Kind::Done &&
                    trigger.doneState != transition.source && !isTaskOutcome(m_definition, trigger)) {
                    m_isHeardOutside[trigger.doneState] = true;
                }
            }
        }
        for (StateIndex state = 1; state < m_tree.size(); ++state) {
            const StateIndex parent = m_tree.parent(state);
            m_isSurelyLeft[state] =
                m_isSurelyLeft[parent] || hasOwn(state, [&](const Definition::Transition& each) {
                    return each.after && leadsSomewhere(each) && isSure(each) && each.except.empty();
                });
            m_inheritsWayOut[state] = m_inheritsWayOut[state] || m_inheritsWayOut[parent];
            if (!m_tree.isLeaf(state) && hasOwn(state, [](const Definition::Transition& each) {
                    return leadsSomewhere(each) && !each.wildcard;
                })) {
                for (const StateIndex child : m_tree.children(state)) {
                    m_inheritsWayOut[child] = true;
                }
            }
        }
    }

    void find() {
        std::set<std::string> deadEnds;
        for (const Problem& problem : m_compilation.problems) {
            if (problem.code == ProblemCode::DeadEnd) {
                deadEnds.insert(problem.where);
            }
        }
        for (StateIndex state = 1; state < m_tree.size(); ++state) {
            if (m_definition.states[state].rests || m_isSurelyLeft[state] || hasLastingWayOut(state) ||
                (!deadEnds.empty() && deadEnds.contains(m_tree.path(state)))) {
                continue;
            }
            const bool isDoneByTask = m_definition.states[state].task != nullptr;
            // Once its children have finished, they move no more.
            if (!m_movesInside[state] || (!isDoneByTask && !m_isHeardOutside[state])) {
                findGuarded(state, OneChance::Done);
            }
            if (!m_movesInside[state]) {
                findGuarded(state, OneChance::Failed);
                findGuarded(state, OneChance::Timer);
                findUnhandledOutcomes(state);
            }
        }
    }

private:
    template <class Test>
    bool hasOwn(StateIndex state, const Test& test) const {
        return std::ranges::any_of(m_outgoing[state],
                                   [&](int index) { return test(m_definition.transitions[index]); });
    }

    bool isGuarded(const Definition::Transition& transition) const {
        return transition.guard && constantValue(m_definition, transition.guard->tree) != Value(true);
    }
    bool isSure(const Definition::Transition& transition) const {
        return !isGuarded(transition) && !transition.cooldown;
    }

    bool hasLastingWayOut(StateIndex state) const {
        return hasOwn(state, [](const Definition::Transition& each) {
            return leadsSomewhere(each) && !hasOneChance(each);
        });
    }

    void addReads(const Node& code, std::set<std::pair<Op, int>>& reads, std::set<int>& namedGuards) const {
        forEachNode(code, [&](const Node& node) {
            if (node.op == Op::Variable || node.op == Op::Query || node.op == Op::InState ||
                node.op == Op::Elapsed) {
                reads.emplace(node.op, node.index);
            } else if (node.op == Op::Guard && namedGuards.insert(node.index).second) {
                addReads(m_definition.guards[node.index].code->tree, reads, namedGuards);
            }
        });
    }

    /// Guards that ask about the same thing, as `hp > 0` and `hp == 0` do, may well leave no gap. The
    /// verifier can tell.
    bool splitIntoCases(const std::vector<int>& transitions) const {
        std::set<std::pair<Op, int>> earlier;
        for (const int index : transitions) {
            std::set<std::pair<Op, int>> reads;
            if (std::set<int> namedGuards; const SharedCode& guard = m_definition.transitions[index].guard) {
                addReads(guard->tree, reads, namedGuards);
            }
            earlier.merge(reads);
            if (!reads.empty()) {
                return true;
            }
        }
        return false;
    }

    bool hasFallback(StateIndex state, OneChance chance, const Definition::Transition& guarded) const {
        return hasOwn(state, [&](const Definition::Transition& other) {
            if (!isSure(other)) {
                return false;
            }
            if (chance != OneChance::Timer) {
                return awaitsChance(other, state, chance);
            }
            // The timer may only cut short a task, or the children.
            return other.after ? other.after->text == guarded.after->text
                               : leadsSomewhere(other) && awaitsChance(other, state, OneChance::Done);
        });
    }

    void findGuarded(StateIndex state, OneChance chance) {
        std::vector<int> waiting = m_outgoing[state];
        std::erase_if(waiting, [&](int index) {
            return !awaitsChance(m_definition.transitions[index], state, chance);
        });
        const auto last = std::find_if(waiting.rbegin(), waiting.rend(), [this](int index) {
            const Definition::Transition& transition = m_definition.transitions[index];
            return leadsSomewhere(transition) && !isSure(transition) && !transition.wildcard;
        });
        if (last == waiting.rend() || hasFallback(state, chance, m_definition.transitions[*last]) ||
            splitIntoCases(waiting)) {
            return;
        }
        const bool hasGuard = isGuarded(m_definition.transitions[*last]);
        const std::string obstacle =
            hasGuard ? phrase("the guard fails") : phrase("the cooldown still lasts");
        const std::string name = quote(m_tree.name(state));
        m_compilation.report(
            ProblemCode::NoFallback, m_compilation.transitions[*last], atKey(hasGuard ? "if" : "cooldown"),
            chance == OneChance::Timer
                ? phrase("if {} when the time is up, the timer is spent, and {} has no way out of its own; "
                         "write 'every' in place of 'after', or add another way",
                         obstacle, name)
            : chance == OneChance::Done
                ? phrase("if {} when {} is done, there is no second chance, and it has no way out of its "
                         "own; add a transition on @done without a guard",
                         obstacle, name)
                : phrase("if {} when the task of {} fails, there is no second chance, and it has no way out "
                         "of its own; add a transition on @failed without a guard",
                         obstacle, name),
            {.other = m_definition.states[state].id});
    }

    void findUnhandledOutcomes(StateIndex state) {
        const Definition::HostFunction* task = taskStartedBy(m_definition, state);
        const auto takes = [&](OneChance chance) {
            return hasOwn(
                state, [&](const Definition::Transition& each) { return awaitsChance(each, state, chance); });
        };
        const bool takesSuccess = takes(OneChance::Done);
        const bool takesFailure = takes(OneChance::Failed);
        if (!task || (takesSuccess && (takesFailure || !task->canFail))) {
            return;
        }
        // A task that only keeps the state busy until a parent moves on, or that is the last thing it does.
        if (!hasOwn(state, leadsSomewhere) &&
            (takesSuccess || takesFailure || m_inheritsWayOut[state] || !m_tree.isLeaf(state) ||
             isAlwaysActive(m_definition, state))) {
            return;
        }
        const std::string name = quote(task->name);
        m_compilation.report(
            ProblemCode::UnhandledOutcome, m_compilation.states[state], atKey("task"),
            takesSuccess ? phrase("if {} fails, this state has no way out of its own; add a transition on "
                                  "@failed, or say that the task cannot fail",
                                  name)
            : takesFailure
                ? phrase("if {} succeeds, this state has no way out of its own; add a transition on @done",
                         name)
                : phrase("when {} ends, nothing takes its outcome, and this state has no way out of its own; "
                         "add a transition on @done",
                         name),
            {.other = task->name});
    }

    Compilation& m_compilation;
    const Definition& m_definition;
    const StateTree& m_tree;
    std::vector<std::vector<int>> m_outgoing;
    // For each state.
    /// Whether a state inside it has a transition that leads somewhere.
    std::vector<bool> m_movesInside;
    /// By a timer of its own or of a parent.
    std::vector<bool> m_isSurelyLeft;
    /// From a parent, and not by a wildcard.
    std::vector<bool> m_inheritsWayOut;
    /// Whether another state listens for its done event.
    std::vector<bool> m_isHeardOutside;
};

} // namespace

void findMissingFallbacks(Compilation& compilation) {
    FallbackFinder(compilation).find();
}

} // namespace statewick::inline analysis

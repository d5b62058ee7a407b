#include "core/check/finders.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/chart/event_patterns.h"
#include "core/check/code_walk.h"
#include "core/check/resuming.h"
#include "core/check/task_outcomes.h"
#include "core/compile/graph.h"

#include <algorithm>
#include <map>

namespace statewick::inline analysis {
namespace {

/// Goes through one state's transitions by priority, remembering what the earlier ones always take.
class ShadowTracker {
public:
    explicit ShadowTracker(const Definition& definition)
        : m_definition(definition), m_events(eventsByPattern(definition)),
          m_hasVetoes(std::ranges::any_of(definition.states,
                                          [](const auto& state) { return state.leaveIf != nullptr; })),
          m_isResumable(resumableStates(definition)) {}

    void startState() {
        m_takers.clear();
        m_firstTimer = -1;
    }

    /// The earlier transition that always wins over this one, or -1.
    int winnerOver(int index) const {
        const Definition::Transition& transition = m_definition.transitions[index];
        if (transition.after) {
            // Equal delays fire in list order, interrupts or not.
            const bool isLater = m_firstTimer >= 0 && std::pair(delayOf(index), index) >
                                                          std::pair(delayOf(m_firstTimer), m_firstTimer);
            return isLater ? m_firstTimer : -1;
        }
        if (transition.triggers.empty()) {
            return transition.weight ? -1 : taker(eventlessKey, transition);
        }
        int winner = -1;
        for (const Definition::Trigger& trigger : transition.triggers) {
            winner = takerOf(trigger, transition);
            if (winner < 0) {
                break;
            }
        }
        return winner;
    }

    void add(int index) {
        const Definition::Transition& transition = m_definition.transitions[index];
        if (transition.pop || transition.weight || transition.isRationed() || !transition.except.empty() ||
            transition.sparesItsTargets() || (transition.guard && mayVary(transition.guard->tree))) {
            return;
        }
        const bool unguarded = isUnguarded(m_definition, transition);
        if (transition.after) {
            const bool leaves = !transition.targets.empty() &&
                                m_definition.domainOf(transition, transition.targets) != transition.source;
            // A state that is resumed goes on past the timer that left it.
            if (unguarded && leaves && !m_hasVetoes && !m_isResumable[transition.source] && delayOf(index) &&
                (m_firstTimer < 0 || delayOf(index) < delayOf(m_firstTimer))) {
                m_firstTimer = index;
            }
            return;
        }
        const std::string_view guard = unguarded ? std::string_view() : trimmed(transition.guard->text);
        if (transition.triggers.empty()) {
            m_takers.try_emplace({std::string(eventlessKey), guard}, index);
        }
        for (const Definition::Trigger& trigger : transition.triggers) {
            if (!awaitsTaskOfAnother(m_definition, transition, trigger)) {
                m_takers.try_emplace({m_definition.describe(trigger), guard}, index);
            }
        }
    }

private:
    static constexpr std::string_view eventlessKey = "@eventless";

    /// Whether the same guard could give another answer a moment later.
    bool mayVary(const Node& tree, int depth = 0) {
        bool varies = false;
        forEachNode(tree, [&](const Node& node) {
            varies = varies || node.op == Op::Random || node.op == Op::Chance ||
                     (node.op == Op::Guard && namedGuardMayVary(node.index, depth + 1));
        });
        return varies;
    }

    /// Guards that go round in a circle, or too deep, are errors already, and count as varying.
    bool namedGuardMayVary(int guard, int depth) {
        if (m_guardVaries.try_emplace(guard, true).second && depth <= bounds::nesting) {
            const bool varies = mayVary(m_definition.guards[guard].code->tree, depth);
            m_guardVaries[guard] = varies;
        }
        return m_guardVaries[guard];
    }

    std::optional<int> delayOf(int index) const {
        const std::optional<Value> delay =
            constantValue(m_definition, m_definition.transitions[index].after->tree);
        return delay ? std::optional(delay->asInt()) : std::nullopt;
    }

    /// An earlier transition for this key that has no guard, or the same one.
    int taker(std::string_view key, const Definition::Transition& later) const {
        auto found = m_takers.find({std::string(key), {}});
        if (found == m_takers.end() && later.guard) {
            found = m_takers.find({std::string(key), trimmed(later.guard->text)});
        }
        return found == m_takers.end() ? -1 : found->second;
    }

    int takerOfEvent(std::string_view name, const Definition::Transition& later) const {
        int winner = taker("*", later);
        for (const std::string_view pattern : patternsCovering(name)) {
            winner = std::max(winner, taker(pattern, later));
        }
        return winner;
    }

    int takerOf(const Definition::Trigger& trigger, const Definition::Transition& later) const {
        if (awaitsTaskOfAnother(m_definition, later, trigger)) {
            return -1;
        }
        if (trigger.kind == Definition::Trigger::Kind::Tick || isTaskOutcome(m_definition, trigger)) {
            return taker(m_definition.describe(trigger), later);
        }
        if (trigger.kind != Definition::Trigger::Kind::Named) {
            return std::max(taker("*", later), taker(m_definition.describe(trigger), later));
        }
        int winner = takerOfEvent(trigger.name, later);
        const auto covered = m_events.find(trigger.name);
        if (winner >= 0 || covered == m_events.end() || m_definition.openEvents) {
            return winner;
        }
        // `attack` is also lost if each of its kinds is taken separately.
        for (const int event : covered->second) {
            winner = takerOfEvent(m_definition.events[event].name, later);
            if (winner < 0) {
                break;
            }
        }
        return winner;
    }

    const Definition& m_definition;
    std::unordered_map<std::string_view, std::vector<int>> m_events;
    bool m_hasVetoes;
    std::vector<bool> m_isResumable;
    std::unordered_map<int, bool> m_guardVaries;
    /// By trigger and guard.
    std::map<std::pair<std::string, std::string_view>, int> m_takers;
    int m_firstTimer = -1;
};

std::string sourceName(const Definition& definition, int transition) {
    const StateIndex source = definition.transitions[transition].source;
    return source == rootState ? phrase("any state") : quote(definition.tree.path(source));
}

} // namespace

void findShadowedTransitions(Compilation& compilation) {
    const Definition& definition = compilation.definition;
    ShadowTracker tracker(definition);
    for (const std::vector<int>& transitions : transitionsByPriority(definition)) {
        tracker.startState();
        for (const int index : transitions) {
            const int winner = tracker.winnerOver(index);
            if (winner >= 0 && definition.transitions[winner].id != definition.transitions[index].id) {
                compilation.report(
                    ProblemCode::ShadowedTransition, compilation.transitions[index],
                    atKey({}, compilation.transitions[index].sourceItem),
                    phrase("this is never taken from {}, because {} always comes first; give that one a "
                           "guard, or move this one ahead of it",
                           sourceName(definition, index),
                           quote(definition.describe(definition.transitions[winner]))),
                    {.other = definition.transitions[winner].id});
            }
            tracker.add(index);
        }
    }
}

} // namespace statewick::inline analysis

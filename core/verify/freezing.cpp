#include "core/verify/freezing.h"

namespace statewick::search {
namespace {

using abstraction::Deed;
using Outcome = abstraction::Quest::Outcome;

bool hasTarget(const Definition::Transition& transition) {
    return transition.pop || !transition.targets.empty();
}

bool restsAtOrAround(const Definition& definition, StateIndex state) {
    return state != noState &&
           (definition.states[state].rests || restsAtOrAround(definition, definition.tree.parent(state)));
}

bool waitsForGame(const Definition& definition, const Definition::Transition& transition) {
    return std::ranges::any_of(transition.triggers, [&](const Definition::Trigger& trigger) {
        const auto isSentByGame = [&](const Definition::Event& event) {
            return !event.isPrivate && coversEvent(trigger.name, event.name);
        };
        return trigger.kind == Definition::Trigger::Kind::Any ||
               (trigger.kind == Definition::Trigger::Kind::Named &&
                (definition.openEvents || std::ranges::any_of(definition.events, isSentByGame)));
    });
}

bool restsInside(const Definition& definition, const BitSet& active, StateIndex state) {
    bool rests = false;
    active.forEach(state, definition.tree.end(state),
                   [&](StateIndex inner) { rests = rests || definition.states[inner].rests; });
    return rests;
}

bool hasDeed(Words deeds, Deed deed) {
    return std::ranges::count(deeds, deed.word()) > 0;
}

} // namespace

bool isResting(const Definition& definition, const BitSet& active) {
    bool isAtEase = true;
    active.forEach(rootState, definition.tree.size(), [&](StateIndex state) {
        isAtEase = isAtEase && (!definition.tree.isLeaf(state) || restsAtOrAround(definition, state) ||
                                definition.kindOf(state) == StateKind::Final);
    });
    return isAtEase && restsInside(definition, active, rootState);
}

bool isWayOut(const Definition& definition, const Definition::Transition& transition) {
    const StateIndex state = transition.source;
    const auto isElsewhere = [&](StateIndex target) { return !definition.tree.isAtOrInside(target, state); };
    return state != rootState && !definition.states[state].rests &&
           definition.kindOf(state) <= StateKind::Parallel && !transition.wildcard &&
           (transition.pop || std::ranges::any_of(transition.targets, isElsewhere));
}

abstraction::Quest questToMoveOn(const Definition& definition, StateIndex state) {
    // A state that only offers the game something, such as a second jump, is no bug once that is used up.
    const bool onlyOffers =
        std::ranges::all_of(definition.transitions, [&](const Definition::Transition& each) {
            return each.source != state || !isWayOut(definition, each) || waitsForGame(definition, each);
        });
    const auto outcomeOf = [&definition, state, onlyOffers](Words deeds) {
        bool isLeftByParent = false;
        for (const std::uint32_t word : deeds) {
            const Deed deed = Deed::of(word);
            if (deed.kind == Deed::Kind::Left && deed.subject == state) {
                return onlyOffers && isLeftByParent && !hasDeed(deeds, {Deed::Kind::Finished})
                           ? Outcome::Reached
                           : Outcome::Left;
            }
            if (deed.kind != Deed::Kind::Took) {
                continue;
            }
            const Definition::Transition& taken = definition.transitions[deed.subject];
            if (definition.tree.isAtOrInside(taken.source, state) &&
                (hasTarget(taken) || (onlyOffers && waitsForGame(definition, taken)))) {
                return Outcome::Reached;
            }
            isLeftByParent = hasTarget(taken) && definition.tree.isInside(state, taken.source)
                                 ? !taken.wildcard
                                 : isLeftByParent;
        }
        return Outcome::Neutral;
    };
    const auto isExempt = [&definition, state](const abstraction::AbstractGraph::Node& node) {
        return restsInside(definition, node.active, state) || !node.isRunning;
    };
    return {state, true, outcomeOf, isExempt};
}

abstraction::Quest questToGoOn(const Definition& definition) {
    const auto outcomeOf = [](Words deeds) {
        const bool takesAny = std::ranges::any_of(
            deeds, [](std::uint32_t word) { return Deed::of(word).kind == Deed::Kind::Took; });
        return takesAny                                       ? Outcome::Reached
               : hasDeed(deeds, {Deed::Kind::MayHaveChanged}) ? Outcome::Perhaps
                                                              : Outcome::Neutral;
    };
    std::vector<bool> canFreeze(definition.states.size());
    for (const Definition::Transition& transition : definition.transitions) {
        canFreeze[transition.source] = canFreeze[transition.source] || isWayOut(definition, transition);
    }
    // Where a state has ways out, that it cannot freeze says all.
    const auto isExempt = [&definition, canFreeze](const abstraction::AbstractGraph::Node& node) {
        bool isCovered = false;
        node.active.forEach(rootState, definition.tree.size(), [&](StateIndex state) {
            isCovered = isCovered || (canFreeze[state] && !restsInside(definition, node.active, state));
        });
        return isCovered || !node.isRunning || isResting(definition, node.active);
    };
    return {rootState, false, outcomeOf, isExempt};
}

abstraction::Quest questOfRule(const Definition& definition, int rule) {
    return {definition.rules[rule].scope, false, [rule](Words deeds) {
                return hasDeed(deeds, {Deed::Kind::MetRule, rule}) ? Outcome::Reached : Outcome::Neutral;
            }};
}

std::set<int> escapesFrom(const abstraction::AbstractGraph& graph, std::uint32_t node, StateIndex state) {
    const Definition& definition = graph.skeleton().definition;
    std::set<int> escapes;
    std::set<std::uint32_t> seen{node};
    for (std::vector<std::uint32_t> worklist{node}; !worklist.empty();) {
        const std::uint32_t from = worklist.back();
        worklist.pop_back();
        graph.forEachLeaf(from, [&](const abstraction::Branch& leaf) {
            int last = -1;
            for (const std::uint32_t word : graph.labels()[leaf.label]) {
                const Deed deed = Deed::of(word);
                if (deed.kind == Deed::Kind::Left && deed.subject == state) {
                    escapes.insert(last);
                    return;
                }
                last = deed.kind == Deed::Kind::Took && hasTarget(definition.transitions[deed.subject])
                           ? deed.subject
                           : last;
            }
            if (leaf.target != abstraction::Branch::nowhere && seen.insert(leaf.target).second) {
                worklist.push_back(leaf.target);
            }
        });
    }
    return escapes;
}

} // namespace statewick::search

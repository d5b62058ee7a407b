#include "selector.h"

#include "entry_planner.h"
#include "hot_path.h"

#include <algorithm>
#include <limits>

namespace statewick {

STATEWICK_HOT_PATH bool Selector::select(Event event) {
    m_chosen.clear();
    if (event.kind == Event::Kind::Timer) {
        tryTransition(event.index);
    } else {
        m_context.workspace.judged.clear();
        const auto selectForLeaf = [&](StateIndex leaf) { selectFor(leaf, event); };
        m_context.state.bits.forEach(rootState, m_context.definition.tree.size(), selectForLeaf,
                                     &m_context.program.leaves());
    }
    if (m_context.program.features().leaveIf || m_context.hasOwnHost) {
        std::erase_if(m_chosen, [this](const Chosen& chosen) { return isVetoed(chosen); });
    }
    if (m_chosen.size() > 1) {
        resolveConflicts();
    }
    return !m_chosen.empty();
}

void Selector::selectFor(StateIndex leaf, Event event) {
    if (!m_context.workspace.judged.empty()) {
        forgetVerdictsOutside(leaf);
    }
    std::span<const int> candidates =
        m_context.program.candidates(leaf, event, m_context.currentParams(), m_context.workspace.candidates);
    const auto isWeighted = [&](int transition) { return m_context.program.route(transition).isWeighted; };
    while (!candidates.empty()) {
        const int next = candidates.front();
        std::size_t tried = 1;
        if (isWeighted(next)) {
            tried = static_cast<std::size_t>(std::ranges::find_if_not(candidates, isWeighted) -
                                             candidates.begin());
            if (drawAmong(candidates.first(tried))) {
                return;
            }
        } else if (m_context.program.route(next).isShared ? tryShared(next) : tryTransition(next)) {
            return;
        }
        candidates = candidates.subspan(tried);
    }
}

/// Leaves come in document order, so a source that does not hold this one will not be met again.
STATEWICK_OUT_OF_LINE void Selector::forgetVerdictsOutside(StateIndex leaf) {
    const Definition& definition = m_context.definition;
    std::erase_if(m_context.workspace.judged, [&](const std::pair<int, bool>& verdict) {
        return !definition.tree.isInside(leaf, definition.transitions[verdict.first].source);
    });
}

STATEWICK_OUT_OF_LINE bool Selector::drawAmong(std::span<const int> weighted) {
    auto& weights = m_context.workspace.weights;
    weights.clear();
    std::int32_t total = 0;
    for (const int transition : weighted) {
        if (!isEnabled(transition)) {
            continue;
        }
        const Code& code = *m_context.definition.transitions[transition].weight;
        const std::int32_t weight =
            m_runner.integer(code, CodeOwner::ofTransition("weight", transition)).value_or(0);
        if (weight > 0) {
            total += std::min(weight, std::numeric_limits<std::int32_t>::max() - total);
            weights.emplace_back(transition, total);
        }
    }
    if (weights.empty()) {
        return false;
    }
    const std::optional<std::int32_t> drawn =
        m_runner.drawUpTo(total, CodeOwner::ofTransition("weight", weighted[0]));
    if (drawn) {
        choose(std::ranges::lower_bound(weights, *drawn, {}, &std::pair<int, std::int32_t>::second)->first);
    }
    return drawn.has_value();
}

STATEWICK_OUT_OF_LINE bool Selector::tryShared(int transition) {
    auto& judged = m_context.workspace.judged;
    const auto earlier = std::ranges::find(judged, transition, &std::pair<int, bool>::first);
    if (earlier != judged.end()) {
        return earlier->second;
    }
    return judged.emplace_back(transition, tryTransition(transition)).second;
}

bool Selector::tryTransition(int transition) {
    const bool enabled = isEnabled(transition);
    if (enabled) {
        choose(transition);
    }
    return enabled;
}

bool Selector::isEnabled(int index) {
    const Definition::Transition& transition = m_context.definition.transitions[index];
    if (m_context.program.route(index).hasConditions && !meetsConditions(transition)) {
        if (m_context.observer) {
            m_context.observer->transitionBlocked(index);
        }
        return false;
    }
    if (!transition.guard) {
        return true;
    }
    const bool passed = m_runner.holds(*transition.guard, CodeOwner::ofTransition("if", index));
    if (m_context.observer) {
        m_context.observer->guardJudged(index, passed);
    }
    return passed;
}

STATEWICK_OUT_OF_LINE bool Selector::meetsConditions(const Definition::Transition& transition) const {
    const auto isActive = [this](StateIndex state) { return m_context.isActive(state); };
    if (std::ranges::any_of(transition.except, isActive)) {
        return false;
    }
    if (transition.sparesItsTargets() && std::ranges::all_of(transition.targets, isActive)) {
        return false;
    }
    return !transition.pop || stackAround(transition.source) != noState;
}

StateIndex Selector::stackAround(StateIndex state) const {
    const StateStacks& stacks = m_context.state.pending.read().stacks;
    while (state != noState && stacks.top(state).empty()) {
        state = m_context.definition.tree.parent(state);
    }
    return state;
}

void Selector::choose(int index) {
    const Definition::Transition& transition = m_context.definition.transitions[index];
    Chosen& chosen = m_chosen.emplace_back();
    chosen.transition = index;
    chosen.domain = m_context.program.route(index).domain;
    if (transition.pop || transition.forget || (chosen.domain == noState && !transition.targets.empty())) {
        consultMemory(chosen);
    }
}

/// Works out what depends on a stack or a history.
STATEWICK_OUT_OF_LINE void Selector::consultMemory(Chosen& chosen) {
    const Definition& definition = m_context.definition;
    const Definition::Transition& transition = definition.transitions[chosen.transition];
    if (transition.pop || transition.forget) {
        chosen.stack = stackAround(transition.source);
    }
    if (transition.pop) {
        chosen.domain =
            definition.domainOf(transition, m_context.state.pending.read().stacks.top(chosen.stack));
    } else if (chosen.domain == noState && !transition.targets.empty()) {
        EntryPlanner planner(m_context.program, &m_context.state.bits, m_context.workspace.targets);
        chosen.domain = definition.domainOf(transition, planner.effectiveTargets(transition.targets));
    }
}

STATEWICK_OUT_OF_LINE bool Selector::isVetoed(const Chosen& chosen) {
    const Definition& definition = m_context.definition;
    if (chosen.domain == noState || definition.transitions[chosen.transition].force) {
        return false;
    }
    const auto someStateRefuses = [&](auto mayLeave) {
        const BitSet& active = m_context.state.bits;
        StateIndex state = active.previous(definition.tree.end(chosen.domain), chosen.domain);
        while (state > chosen.domain && mayLeave(state)) {
            state = active.previous(state, chosen.domain);
        }
        if (state > chosen.domain && m_context.observer) {
            m_context.observer->vetoed(chosen.transition, state);
        }
        return state > chosen.domain;
    };
    const auto chartAllows = [&](StateIndex state) {
        const SharedCode& leaveIf = definition.states[state].leaveIf;
        return !leaveIf || m_runner.holds(*leaveIf, {"leaveIf", state});
    };
    const auto gameAllows = [&](StateIndex state) {
        return m_context.host.mayLeave(chosen.transition, state);
    };
    return (m_context.program.features().leaveIf && someStateRefuses(chartAllows)) ||
           someStateRefuses(gameAllows);
}

/// Of two transitions that would leave the same state the earlier wins, unless the later starts inside its
/// source.
STATEWICK_OUT_OF_LINE void Selector::resolveConflicts() {
    const Definition& definition = m_context.definition;
    const StateTree& tree = definition.tree;
    const auto sourceOf = [&](const Chosen& chosen) {
        return definition.transitions[chosen.transition].source;
    };
    auto keptEnd = m_chosen.begin();
    for (const Chosen candidate : m_chosen) {
        // Kept domains are disjoint and in document order, so those that overlap the candidate's come last.
        auto firstRival = keptEnd;
        bool loses = false;
        for (auto kept = keptEnd; candidate.domain != noState && !loses && kept != m_chosen.begin();) {
            if ((--kept)->domain == noState) {
                continue;
            }
            if (!tree.isAtOrInside(kept->domain, candidate.domain) &&
                !tree.isInside(candidate.domain, kept->domain)) {
                break;
            }
            loses = !tree.isInside(sourceOf(candidate), sourceOf(*kept));
            firstRival = kept;
        }
        if (!loses) {
            keptEnd = std::remove_if(firstRival, keptEnd,
                                     [](const Chosen& kept) { return kept.domain != noState; });
            *keptEnd++ = candidate;
        }
    }
    m_chosen.erase(keptEnd, m_chosen.end());
}

} // namespace statewick

#include "core/runtime/machine/selector.h"

#include "core/runtime/machine/entry_planner.h"
#include "core/runtime/machine/hot_path.h"

#include <algorithm>
#include <limits>

namespace statewick {

void Selector::selectInGeneral(Event event, const Program::Column* column) {
    const Program& program = m_context.program;
    if (column) {
        m_context.state.bits.forEachIn(column->listeners,
                                       [&](StateIndex leaf) { selectAmongAnyKind(column->of(leaf), leaf); });
        return;
    }
    if (event.kind == Event::Kind::Timer) {
        tryTransition(program.route(event.index));
        return;
    }
    std::vector<const Program::Route*>& routes = m_context.workspace.routes;
    m_context.state.bits.forEachIn(program.leaves(), [&](StateIndex leaf) {
        routes.clear();
        for (const int transition :
             program.candidates(leaf, event, m_context.currentParams(), m_context.workspace.candidates)) {
            routes.push_back(&program.route(transition));
        }
        selectAmongAnyKind(routes, leaf);
    });
}

STATEWICK_HOT_PATH void Selector::selectAmongAnyKind(Candidates candidates, StateIndex leaf) {
    if (!m_context.workspace.judged.empty()) {
        forgetVerdictsOutside(leaf);
    }
    while (!candidates.empty()) {
        const Program::Route& next = *candidates.front();
        std::size_t tried = 1;
        if (next.isWeighted) {
            tried = static_cast<std::size_t>(
                std::ranges::find_if_not(candidates, &Program::Route::isWeighted) - candidates.begin());
            if (drawAmong(candidates.first(tried))) {
                return;
            }
        } else if (next.isShared ? tryShared(next) : tryTransition(next)) {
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

STATEWICK_OUT_OF_LINE bool Selector::drawAmong(Candidates weighted) {
    auto& weights = m_context.workspace.weights;
    weights.clear();
    std::int32_t total = 0;
    for (const Program::Route* route : weighted) {
        if (!isEnabled(*route)) {
            continue;
        }
        const int transition = route->transition;
        const Code& code = *m_context.definition.transitions[transition].weight;
        const std::int32_t weight =
            m_runner.integer(code, CodeOwner::ofTransition("weight", transition)).value_or(0);
        if (weight > 0) {
            total += (std::min)(weight, (std::numeric_limits<std::int32_t>::max)() - total);
            weights.emplace_back(transition, total);
        }
    }
    if (weights.empty()) {
        return false;
    }
    const std::optional<std::int32_t> drawn =
        m_runner.drawUpTo(total, CodeOwner::ofTransition("weight", weighted[0]->transition));
    if (drawn) {
        const auto winner =
            std::ranges::lower_bound(weights, *drawn, {}, &std::pair<int, std::int32_t>::second);
        choose(m_context.program.route(winner->first));
    }
    return drawn.has_value();
}

STATEWICK_OUT_OF_LINE bool Selector::tryShared(const Program::Route& route) {
    auto& judged = m_context.workspace.judged;
    const auto earlier = std::ranges::find(judged, route.transition, &std::pair<int, bool>::first);
    if (earlier != judged.end()) {
        return earlier->second;
    }
    return judged.emplace_back(route.transition, tryTransition(route)).second;
}

bool Selector::tryTransition(const Program::Route& route) {
    const bool enabled = isEnabled(route);
    if (enabled) {
        choose(route);
    }
    return enabled;
}

bool Selector::isEnabled(const Program::Route& route) {
    const int index = route.transition;
    const Definition::Transition& transition = m_context.definition.transitions[index];
    if (route.hasConditions && !meetsConditions(transition)) {
        if (m_context.observer) {
            m_context.observer->transitionBlocked(index);
        }
        return false;
    }
    if (!transition.guard) {
        return true;
    }
    const bool passed = route.isGuardSimple && !m_context.valueObserver
                            ? route.simpleGuard.holds(m_context.variables)
                            : m_runner.holds(*transition.guard, CodeOwner::ofTransition("if", index));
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

void Selector::choose(const Program::Route& route) {
    m_chosen.emplace_back(route);
    if (route.consultsMemory) {
        consultMemory(m_chosen.back());
    }
}

/// Works out what depends on a stack or a history.
STATEWICK_OUT_OF_LINE void Selector::consultMemory(Chosen& chosen) {
    const Definition& definition = m_context.definition;
    const Definition::Transition& transition = definition.transitions[chosen.transition()];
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

STATEWICK_HOT_PATH void Selector::dropVetoed() {
    std::erase_if(m_chosen, [this](const Chosen& chosen) { return isVetoed(chosen); });
}

bool Selector::isVetoed(const Chosen& chosen) {
    const Definition& definition = m_context.definition;
    if (chosen.domain == noState || definition.transitions[chosen.transition()].force) {
        return false;
    }
    const auto someStateRefuses = [&](auto mayLeave) {
        const BitSet& active = m_context.state.bits;
        StateIndex state = active.previous(definition.tree.end(chosen.domain), chosen.domain);
        while (state > chosen.domain && mayLeave(state)) {
            state = active.previous(state, chosen.domain);
        }
        if (state > chosen.domain && m_context.observer) {
            m_context.observer->vetoed(chosen.transition(), state);
        }
        return state > chosen.domain;
    };
    const auto chartAllows = [&](StateIndex state) {
        const SharedCode& leaveIf = definition.states[state].leaveIf;
        return !leaveIf || m_runner.holds(*leaveIf, {"leaveIf", state});
    };
    const auto gameAllows = [&](StateIndex state) {
        if (m_context.host.hooks() != Host::Hooks::All) {
            return m_context.host.mayLeave(chosen.transition(), state);
        }
        StateChange change = m_context.describe(chosen);
        change.state = state;
        return m_context.host.leaving(change);
    };
    return (m_context.program.features().leaveIf && someStateRefuses(chartAllows)) ||
           (m_context.host.hooks() != Host::Hooks::None && someStateRefuses(gameAllows));
}

/// Of two transitions that would leave the same state the earlier wins, unless the later starts inside its
/// source.
void Selector::resolveConflicts() {
    const Definition& definition = m_context.definition;
    const StateTree& tree = definition.tree;
    const auto sourceOf = [&](const Chosen& chosen) {
        return definition.transitions[chosen.transition()].source;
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

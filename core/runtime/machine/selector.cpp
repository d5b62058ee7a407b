#include "core/runtime/machine/selector.h"

#include "core/runtime/machine/entry_planner.h"
#include "core/runtime/machine/hot_path.h"

#include <algorithm>
#include <limits>

namespace statewick {
namespace {

/// The nearest state at or around `state` whose stack holds a record, or noState.
StateIndex stackAround(const Program& program, const MachineState& machine, StateIndex state) {
    while (state != noState && machine.pending.read().stacks.top(state).empty()) {
        state = program.definition().tree.parent(state);
    }
    return state;
}

} // namespace

STATEWICK_OUT_OF_LINE bool meetsExtraConditions(const Program& program, const MachineState& state,
                                                int index) {
    const Definition::Transition& transition = program.definition().transitions[index];
    if (transition.isRationed() && state.ongoing().cooldownOf(program.rationOf(index))) {
        return false;
    }
    const auto isActive = [&state](StateIndex each) { return state.bits.test(each); };
    if (std::ranges::any_of(transition.except, isActive)) {
        return false;
    }
    if (transition.sparesItsTargets() && std::ranges::all_of(transition.targets, isActive)) {
        return false;
    }
    return !transition.pop || stackAround(program, state, transition.source) != noState;
}

void Selector::selectSlowly(Event event, const Program::Column* column) {
    const Program& program = m_context.program;
    if (column) {
        m_context.state.bits.forEachIn(column->listeners,
                                       [&](StateIndex leaf) { selectAmongAnyKind(column->of(leaf), leaf); });
        return;
    }
    if (event.kind == Event::Kind::Timer) {
        tryTransition(program.transitionFacts(event.index));
        return;
    }
    std::vector<const Program::TransitionFacts*>& candidateFacts = m_context.workspace.candidateFacts;
    m_context.state.bits.forEachIn(program.leaves(), [&](StateIndex leaf) {
        candidateFacts.clear();
        for (const int transition :
             program.candidates(leaf, event, m_context.currentParams(), m_context.workspace.candidates)) {
            candidateFacts.push_back(&program.transitionFacts(transition));
        }
        selectAmongAnyKind(candidateFacts, leaf);
    });
}

STATEWICK_HOT_PATH void Selector::selectAmongAnyKind(Candidates candidates, StateIndex leaf) {
    if (!m_context.workspace.triedShared.empty()) {
        forgetTriedOutside(leaf);
    }
    while (!candidates.empty()) {
        const Program::TransitionFacts& next = *candidates.front();
        std::size_t tried = 1;
        if (next.isWeighted) {
            tried = static_cast<std::size_t>(
                std::ranges::find_if_not(candidates, &Program::TransitionFacts::isWeighted) -
                candidates.begin());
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
STATEWICK_OUT_OF_LINE void Selector::forgetTriedOutside(StateIndex leaf) {
    const Definition& definition = m_context.definition;
    std::erase_if(m_context.workspace.triedShared, [&](const std::pair<int, bool>& verdict) {
        return !definition.tree.isInside(leaf, definition.transitions[verdict.first].source);
    });
}

STATEWICK_OUT_OF_LINE bool Selector::drawAmong(Candidates weighted) {
    auto& weights = m_context.workspace.weights;
    weights.clear();
    std::int32_t total = 0;
    for (const Program::TransitionFacts* facts : weighted) {
        if (!isEnabled(*facts)) {
            continue;
        }
        const int transition = facts->transition;
        const Code& code = *m_context.definition.transitions[transition].weight;
        const std::int32_t weight =
            m_runner.integer(code, CodeOwner::ofTransition("weight", transition)).value_or(0);
        if (weight > 0) {
            total += (std::min)(weight, (std::numeric_limits<std::int32_t>::max)() - total);
            weights.emplace_back(transition, total);
        } else if (m_context.observer) {
            m_context.observer->foundWeightless(transition, weight);
        }
    }
    if (weights.empty()) {
        return false;
    }
    const std::optional<std::int32_t> drawn =
        m_runner.drawUpTo(total, CodeOwner::ofTransition("weight", weighted[0]->transition));
    if (drawn) {
        if (m_context.observer) {
            m_context.observer->weightsDrawn(weights, *drawn);
        }
        const auto winner =
            std::ranges::lower_bound(weights, *drawn, {}, &std::pair<int, std::int32_t>::second);
        addSelected(m_context.program.transitionFacts(winner->first));
    }
    return drawn.has_value();
}

STATEWICK_OUT_OF_LINE bool Selector::tryShared(const Program::TransitionFacts& facts) {
    auto& triedShared = m_context.workspace.triedShared;
    const auto earlier = std::ranges::find(triedShared, facts.transition, &std::pair<int, bool>::first);
    if (earlier != triedShared.end()) {
        return earlier->second;
    }
    return triedShared.emplace_back(facts.transition, tryTransition(facts)).second;
}

bool Selector::tryTransition(const Program::TransitionFacts& facts) {
    const bool enabled = isEnabled(facts);
    if (enabled) {
        addSelected(facts);
    }
    return enabled;
}

bool Selector::isEnabled(const Program::TransitionFacts& facts) {
    const int index = facts.transition;
    const Definition::Transition& transition = m_context.definition.transitions[index];
    if (facts.hasExtraConditions && !meetsExtraConditions(m_context.program, m_context.state, index)) {
        if (m_context.observer) {
            m_context.observer->transitionBlocked(index);
        }
        return false;
    }
    if (!transition.guard) {
        return true;
    }
    const bool passed = facts.isGuardSimple && !m_context.valueObserver
                            ? facts.simpleGuard.holds(m_context.variables)
                            : m_runner.holds(*transition.guard, CodeOwner::ofTransition("if", index));
    if (m_context.observer) {
        m_context.observer->guardJudged(index, passed);
    }
    return passed;
}

void Selector::addSelected(const Program::TransitionFacts& facts) {
    m_selected.emplace_back(facts);
    if (facts.dependsOnHistoryOrStack) {
        resolveHistoryOrStack(m_selected.back());
    }
}

/// Works out what depends on a stack or a history.
STATEWICK_OUT_OF_LINE void Selector::resolveHistoryOrStack(SelectedTransition& selected) {
    const Definition& definition = m_context.definition;
    const Definition::Transition& transition = definition.transitions[selected.transition()];
    if (transition.pop || transition.forget) {
        selected.stack = stackAround(m_context.program, m_context.state, transition.source);
    }
    if (transition.pop) {
        selected.domain =
            definition.domainOf(transition, m_context.state.pending.read().stacks.top(selected.stack));
    } else if (selected.domain == noState && !transition.targets.empty()) {
        EntryPlanner planner(m_context.program, &m_context.state.bits, m_context.workspace.targets);
        selected.domain = definition.domainOf(transition, planner.effectiveTargets(transition.targets));
    }
}

STATEWICK_HOT_PATH void Selector::dropVetoed() {
    std::erase_if(m_selected, [this](const SelectedTransition& selected) { return isVetoed(selected); });
}

bool Selector::isVetoed(const SelectedTransition& selected) {
    const Definition& definition = m_context.definition;
    if (selected.domain == noState || definition.transitions[selected.transition()].force) {
        return false;
    }
    const auto someStateRefuses = [&](auto mayLeave) {
        const BitSet& active = m_context.state.bits;
        StateIndex state = active.previous(definition.tree.end(selected.domain), selected.domain);
        while (state > selected.domain && mayLeave(state)) {
            state = active.previous(state, selected.domain);
        }
        if (state > selected.domain && m_context.observer) {
            m_context.observer->vetoed(selected.transition(), state);
        }
        return state > selected.domain;
    };
    const auto chartAllows = [&](StateIndex state) {
        const SharedCode& leaveIf = definition.states[state].leaveIf;
        return !leaveIf || m_runner.holds(*leaveIf, {"leaveIf", state});
    };
    const auto gameAllows = [&](StateIndex state) {
        if (m_context.host.hooks() != Host::Hooks::All) {
            return m_context.host.mayLeave(selected.transition(), state);
        }
        StateChange change = m_context.describe(selected);
        change.state = state;
        return m_context.host.leaving(change);
    };
    return (m_context.program.features().leaveIf && someStateRefuses(chartAllows)) ||
           (m_context.host.hooks() != Host::Hooks::None && someStateRefuses(gameAllows));
}

/// Of two transitions that would leave the same state the earlier wins, unless the later starts inside its
/// source.
void Selector::removeConflictingTransitions() {
    const Definition& definition = m_context.definition;
    const StateTree& tree = definition.tree;
    const auto sourceOf = [&](const SelectedTransition& selected) {
        return definition.transitions[selected.transition()].source;
    };
    auto keptEnd = m_selected.begin();
    for (const SelectedTransition candidate : m_selected) {
        // Kept domains are disjoint and in document order, so those that overlap the candidate's come last.
        auto firstRival = keptEnd;
        bool loses = false;
        for (auto kept = keptEnd; candidate.domain != noState && !loses && kept != m_selected.begin();) {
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
                                     [](const SelectedTransition& kept) { return kept.domain != noState; });
            *keptEnd++ = candidate;
        }
    }
    m_selected.erase(keptEnd, m_selected.end());
}

} // namespace statewick

#include "microstep.h"

#include "bounds.h"
#include "entry_planner.h"
#include "hot_path.h"
#include "phrase.h"

#include <algorithm>

namespace statewick {

STATEWICK_HOT_PATH void Microstep::take() {
    const std::vector<Chosen>& chosen = m_context.workspace.chosen;
    const BitSet& active = m_context.state.bits;
    const StateTree& tree = m_definition.tree;
    for (const Chosen& each : chosen) {
        if (m_context.observer) {
            m_context.observer->transitionTaken(each.transition);
        }
        if (m_context.program.features().history && each.domain != noState) {
            active.forEach(each.domain + 1, tree.end(each.domain),
                           [this](StateIndex state) { remember(state); });
        }
    }
    if (m_context.program.features().stacks) {
        updateStacks();
    }
    for (std::size_t position = chosen.size(); position-- > 0;) {
        const StateIndex domain = chosen[position].domain;
        StateIndex state = domain == noState ? noState : active.previous(tree.end(domain), domain);
        for (; state > domain; state = active.previous(state, domain)) {
            exit(state);
        }
    }
    for (const Chosen& each : chosen) {
        const SharedCode& action = m_definition.transitions[each.transition].action;
        if (action && m_context.observer) [[unlikely]] {
            m_context.observer->actionBegun(each.transition);
        }
        m_runner.run(action, CodeOwner::ofTransition("do", each.transition));
    }
    for (const Chosen& each : chosen) {
        if (each.domain != noState) {
            enterTargets(each);
        }
    }
}

void Microstep::enterInitialStates() {
    m_context.state.bits.set(rootState);
    startTimers(rootState);
    enterPlanned(rootState, {});
}

void Microstep::jumpTo(StateIndex target) {
    const StateTree& tree = m_definition.tree;
    BitSet& active = m_context.state.bits;
    if (std::exchange(m_context.state.status, Status::Running) != Status::Running) {
        // A top-level final's `exit` never runs.
        active.reset(active.next(rootState + 1, tree.size()));
    }
    StateIndex domain = tree.parent(target);
    while (domain != rootState && (!active.test(domain) || m_definition.isParallel(domain))) {
        domain = tree.parent(domain);
    }
    active.forEach(domain + 1, tree.end(domain), [this](StateIndex state) { remember(state); });
    for (StateIndex state = active.previous(tree.end(domain), domain); state > domain;
         state = active.previous(state, domain)) {
        exit(state);
    }
    enterPlanned(domain, {&target, 1});
}

bool Microstep::completeRestore(std::span<const int> newTimers) {
    std::ranges::for_each(newTimers, [this](int transition) { startTimer(transition); });
    const StateTree& tree = m_definition.tree;
    const BitSet& active = m_context.state.bits;
    bool mustSettle = false;
    for (StateIndex state = rootState; state < tree.size(); ++state) {
        if (m_definition.isRegion(state) && active.test(tree.parent(state)) && !active.test(state)) {
            enter(state);
            mustSettle = true;
        }
        if (!active.test(state)) {
            continue;
        }
        if (!tree.isLeaf(state) && active.next(state + 1, tree.end(state)) >= tree.end(state)) {
            enterPlanned(state, {});
            mustSettle = true;
        }
        mustSettle = mustSettle || m_definition.kindOf(state) == StateKind::Choice;
    }
    return mustSettle;
}

STATEWICK_OUT_OF_LINE void Microstep::updateStacks() {
    const std::vector<Chosen>& chosen = m_context.workspace.chosen;
    StateStacks& stacks = m_context.state.pending.edit().stacks;
    std::vector<StateIndex>& popped = m_context.workspace.popped;
    popped.clear();
    for (const Chosen& each : chosen) {
        if (m_definition.transitions[each.transition].pop) {
            const std::span<const StateIndex> leaves = stacks.top(each.stack);
            popped.insert(popped.end(), leaves.begin(), leaves.end());
            stacks.pop(each.stack);
        }
    }
    for (const Chosen& each : chosen) {
        if (m_definition.transitions[each.transition].forget && each.stack != noState) {
            stacks.clear(each.stack);
        }
    }
    for (const Chosen& each : chosen) {
        if (m_definition.transitions[each.transition].push && each.domain != noState) {
            push(each);
        }
    }
}

void Microstep::push(const Chosen& chosen) {
    StateIndex owner = chosen.domain;
    while (owner != rootState && !m_definition.isRegion(owner)) {
        owner = m_definition.tree.parent(owner);
    }
    std::vector<StateIndex>& leaves = m_context.workspace.targets;
    leaves.clear();
    m_context.state.bits.forEach(
        chosen.domain + 1, m_definition.tree.end(chosen.domain),
        [&](StateIndex leaf) { leaves.push_back(leaf); }, &m_context.program.leaves());
    StateStacks& stacks = m_context.state.pending.edit().stacks;
    stacks.push(owner, leaves);
    if (stacks.depth(owner) > bounds::stackRecords) {
        stacks.dropOldest(owner);
        m_context.host.fault(
            {Fault::Kind::StackOverflow,
             phrase(
                 "the push-down stack is full at 32 records, so the oldest was dropped, in the transition {}",
                 m_definition.describe(m_definition.transitions[chosen.transition])),
             noState, chosen.transition, "push"});
    }
}

STATEWICK_OUT_OF_LINE void Microstep::remember(StateIndex owner) {
    const Program::StateFacts& facts = m_context.program.facts(owner);
    if (facts.memoryBit == 0) {
        return;
    }
    const StateTree& tree = m_definition.tree;
    BitSet& bits = m_context.state.bits;
    const int shift = facts.memoryBit - owner;
    bits.forEach(owner + shift, tree.end(owner) + shift, [&](int bit) { bits.reset(bit); });
    bits.forEach(owner + 1, tree.end(owner), [&](StateIndex state) {
        if (facts.remembersDeeply || tree.parent(state) == owner) {
            bits.set(state + shift);
        }
    });
}

void Microstep::exit(StateIndex state) {
    if (m_context.observer) {
        m_context.observer->stateExited(state);
    }
    m_runner.run(m_definition.states[state].exit, {"exit", state});
    m_context.state.bits.reset(state);
    Pending* pending = m_context.state.pending.get();
    if (pending && !m_context.program.facts(state).timers.empty()) {
        const auto isOwnTimer = [&](const Envelope& envelope) {
            return envelope.event.kind == Event::Kind::Timer &&
                   m_definition.transitions[envelope.event.index].source == state;
        };
        pending->timers.eraseIf(isOwnTimer);
        pending->queue.eraseIf(isOwnTimer);
    }
    if (pending && m_context.program.features().stacks && m_definition.isRegion(state)) {
        pending->stacks.clear(state);
    }
}

void Microstep::enterTargets(const Chosen& chosen) {
    const std::span<const StateIndex> known = m_context.program.route(chosen.transition).entered;
    for (const StateIndex state : known) {
        enter(state);
    }
    if (!known.empty()) {
        return;
    }
    const Definition::Transition& transition = m_definition.transitions[chosen.transition];
    if (!transition.pop) {
        enterPlanned(chosen.domain, transition.targets);
        return;
    }
    // The records of this microstep's pops lie in disjoint domains, in document order.
    const std::vector<StateIndex>& popped = m_context.workspace.popped;
    enterPlanned(chosen.domain, {std::ranges::upper_bound(popped, chosen.domain),
                                 std::ranges::lower_bound(popped, m_definition.tree.end(chosen.domain))});
}

STATEWICK_OUT_OF_LINE void Microstep::enterPlanned(StateIndex domain, std::span<const StateIndex> targets) {
    std::vector<StateIndex>& entered = m_context.workspace.entered;
    entered.clear();
    EntryPlanner(m_context.program, &m_context.state.bits, m_context.workspace.targets)
        .plan(domain, targets, entered);
    for (const StateIndex state : entered) {
        enter(state);
    }
}

void Microstep::enter(StateIndex index) {
    const Definition::State& state = m_definition.states[index];
    m_context.state.bits.set(index);
    if (m_context.observer) {
        m_context.observer->stateEntered(index);
    }
    m_runner.run(state.entry, {"entry", index});
    startTimers(index);
    if (state.kind == StateKind::Final) {
        reachFinal(index);
    }
}

void Microstep::startTimers(StateIndex state) {
    for (const int transition : m_context.program.facts(state).timers) {
        startTimer(transition);
    }
}

void Microstep::startTimer(int transition) {
    const Code& after = *m_definition.transitions[transition].after;
    if (const std::optional<std::int32_t> delay =
            m_runner.integer(after, CodeOwner::ofTransition("after", transition))) {
        m_context.state.pending.edit().timers.insertByDue({.event = {Event::Kind::Timer, transition},
                                                           .sender = m_context.self(),
                                                           .due = m_context.state.now + std::max(0, *delay)});
    }
}

STATEWICK_OUT_OF_LINE void Microstep::reachFinal(StateIndex state) {
    const StateIndex parent = m_definition.tree.parent(state);
    if (parent == rootState) {
        const bool succeeded = m_definition.states[state].outcome == Outcome::Success;
        m_context.state.status = succeeded ? Status::Success : Status::Failure;
        if (Pending* pending = m_context.state.pending.get()) {
            pending->raised.clear();
            pending->queue.clear();
            pending->timers.clear();
        }
        return;
    }
    EventList& raised = m_context.state.pending.edit().raised;
    raised.append({{Event::Kind::Done, parent}, m_context.self()});
    const StateIndex grandparent = m_definition.tree.parent(parent);
    if (grandparent != rootState && m_definition.isParallel(grandparent) && hasFinished(grandparent)) {
        raised.append({{Event::Kind::Done, grandparent}, m_context.self()});
    }
}

bool Microstep::hasFinished(StateIndex state) const {
    const StateTree& tree = m_definition.tree;
    if (!m_definition.isParallel(state)) {
        const StateIndex child = m_context.state.bits.next(state + 1, tree.end(state));
        return child < tree.end(state) && m_definition.kindOf(child) == StateKind::Final;
    }
    for (StateIndex child = state + 1; child < tree.end(state); child = tree.end(child)) {
        if (m_definition.isRegion(child) && !hasFinished(child)) {
            return false;
        }
    }
    return true;
}

} // namespace statewick

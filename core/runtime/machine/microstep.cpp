#include "core/runtime/machine/microstep.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/runtime/machine/entry_planner.h"
#include "core/runtime/machine/hot_path.h"

#include <algorithm>

namespace statewick {

STATEWICK_HOT_PATH void Microstep::takeObserved() {
    takeAll<true>(std::span<const SelectedTransition>(m_context.workspace.selected));
}

STATEWICK_OUT_OF_LINE void Microstep::beforeExits() {
    for (const SelectedTransition& each : m_context.workspace.selected) {
        if (m_context.observer) {
            m_context.observer->transitionTaken(each.transition());
        }
        if (m_callsHooks && each.domain != noState) {
            m_context.workspace.changes.emplace_back(each.domain, m_context.describe(each));
        }
        if (m_context.program.features().history && each.domain != noState) {
            m_context.state.bits.forEach(each.domain + 1, m_definition.tree.end(each.domain),
                                         [this](StateIndex state) { recordHistory(state); });
        }
    }
    if (m_context.program.features().stacks) {
        updateStacks();
    }
}

void Microstep::callChangeHooks() {
    if (m_callsHooks) {
        m_context.host.progressed();
    }
    for (const auto& [domain, change] : m_context.workspace.changes) {
        m_context.host.changed(change);
    }
}

void Microstep::reportEntry(StateIndex state) {
    if (m_context.observer) {
        m_context.observer->stateEntered(state);
    }
    if (m_callsHooks) {
        m_context.workspace.enteredForHooks.push_back(state);
    }
}

void Microstep::callEnterHooks() {
    Workspace& workspace = m_context.workspace;
    // The changes have disjoint domains, in the same order as the states that were entered.
    auto cause = workspace.changes.begin();
    for (const StateIndex state : workspace.enteredForHooks) {
        while (cause != workspace.changes.end() && !m_definition.tree.isInside(state, cause->first)) {
            ++cause;
        }
        StateChange change = cause == workspace.changes.end() ? StateChange() : cause->second;
        change.state = state;
        m_context.host.entered(change);
    }
    workspace.enteredForHooks.clear();
    workspace.changes.clear();
}

void Microstep::enterInitialStates() {
    m_context.state.bits.set(rootState);
    startTimers(rootState);
    enterStates(rootState, {});
    callEnterHooks();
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
    active.forEach(domain + 1, tree.end(domain), [this](StateIndex state) { recordHistory(state); });
    exitStatesInside(domain);
    enterStates(domain, {&target, 1});
    callEnterHooks();
}

bool Microstep::completeRestore(std::span<const int> newTimers) {
    std::ranges::for_each(newTimers, [this](int transition) { startTimer(transition); });
    const StateTree& tree = m_definition.tree;
    const BitSet& active = m_context.state.bits;
    bool needsMacrostep = false;
    for (StateIndex state = rootState; state < tree.size(); ++state) {
        if (m_definition.isRegion(state) && active.test(tree.parent(state)) && !active.test(state)) {
            enter(m_context.program.facts(state));
            needsMacrostep = true;
        }
        if (!active.test(state)) {
            continue;
        }
        if (!tree.isLeaf(state) && active.next(state + 1, tree.end(state)) >= tree.end(state)) {
            enterStates(state, {});
            needsMacrostep = true;
        }
        needsMacrostep = needsMacrostep || m_definition.kindOf(state) == StateKind::Choice;
    }
    callEnterHooks();
    return needsMacrostep;
}

void Microstep::updateStacks() {
    const std::vector<SelectedTransition>& selected = m_context.workspace.selected;
    StateStacks& stacks = m_context.state.pending.edit().stacks;
    std::vector<StateIndex>& popped = m_context.workspace.popped;
    popped.clear();
    for (const SelectedTransition& each : selected) {
        if (m_definition.transitions[each.transition()].pop) {
            const std::span<const StateIndex> leaves = stacks.top(each.stack);
            popped.insert(popped.end(), leaves.begin(), leaves.end());
            stacks.pop(each.stack);
        }
    }
    for (const SelectedTransition& each : selected) {
        if (m_definition.transitions[each.transition()].forget && each.stack != noState) {
            stacks.clear(each.stack);
        }
    }
    for (const SelectedTransition& each : selected) {
        if (m_definition.transitions[each.transition()].push && each.domain != noState) {
            push(each);
        }
    }
}

void Microstep::push(const SelectedTransition& selected) {
    StateIndex owner = selected.domain;
    while (owner != rootState && !m_definition.isRegion(owner)) {
        owner = m_definition.tree.parent(owner);
    }
    std::vector<StateIndex>& leaves = m_context.workspace.targets;
    leaves.clear();
    m_context.state.bits.forEach(
        selected.domain + 1, m_definition.tree.end(selected.domain),
        [&](StateIndex leaf) { leaves.push_back(leaf); }, &m_context.program.leaves());
    StateStacks& stacks = m_context.state.pending.edit().stacks;
    stacks.push(owner, leaves);
    if (stacks.depth(owner) > bounds::stackRecords) {
        stacks.dropOldest(owner);
        m_context.host.fault(
            {Fault::Kind::StackOverflow,
             phrase(
                 "the push-down stack is full at 32 records, so the oldest was dropped, in the transition {}",
                 m_definition.describe(m_definition.transitions[selected.transition()])),
             noState, selected.transition(), "push"});
    }
}

void Microstep::recordHistory(StateIndex owner) {
    const Program::StateFacts& facts = m_context.program.facts(owner);
    if (facts.historyBit == 0) {
        return;
    }
    const StateTree& tree = m_definition.tree;
    BitSet& bits = m_context.state.bits;
    const int shift = facts.historyBit - owner;
    bits.forEach(owner + shift, tree.end(owner) + shift, [&](int bit) { bits.reset(bit); });
    bits.forEach(owner + 1, tree.end(owner), [&](StateIndex state) {
        if (facts.hasDeepHistory || tree.parent(state) == owner) {
            bits.set(state + shift);
        }
    });
}

STATEWICK_OUT_OF_LINE void Microstep::exitStatesInside(StateIndex domain) {
    const BitSet& active = m_context.state.bits;
    for (StateIndex state = active.previous(m_definition.tree.end(domain), domain); state > domain;
         state = active.previous(state, domain)) {
        exit(state);
    }
}

void Microstep::exit(StateIndex state) {
    if (m_context.observer) {
        m_context.observer->stateExited(state);
    }
    m_runner.run(m_context.program.facts(state).exit, {"exit", state});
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

STATEWICK_OUT_OF_LINE void Microstep::enterDynamicTargets(const SelectedTransition& selected) {
    const Definition::Transition& transition = m_definition.transitions[selected.transition()];
    if (!transition.pop) {
        enterStates(selected.domain, transition.targets);
        return;
    }
    // The records of this microstep's pops lie in disjoint domains, in document order.
    const std::vector<StateIndex>& popped = m_context.workspace.popped;
    enterStates(selected.domain, {std::ranges::upper_bound(popped, selected.domain),
                                  std::ranges::lower_bound(popped, m_definition.tree.end(selected.domain))});
}

void Microstep::enterStates(StateIndex domain, std::span<const StateIndex> targets) {
    std::vector<StateIndex>& entered = m_context.workspace.entered;
    entered.clear();
    EntryPlanner(m_context.program, &m_context.state.bits, m_context.workspace.targets)
        .computeEntrySet(domain, targets, entered);
    for (const StateIndex state : entered) {
        enter(m_context.program.facts(state));
    }
}

STATEWICK_OUT_OF_LINE void Microstep::afterEntry(StateIndex state) {
    startTimers(state);
    if (m_definition.kindOf(state) == StateKind::Final) {
        reachFinal(state);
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
        m_context.state.pending.edit().timers.insertByDue(
            {.event = {Event::Kind::Timer, transition},
             .sender = m_context.self(),
             .due = m_context.state.now + (std::max)(0, *delay)});
    }
}

void Microstep::reachFinal(StateIndex state) {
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
    if (grandparent != rootState && m_definition.isParallel(grandparent) && isInFinalState(grandparent)) {
        raised.append({{Event::Kind::Done, grandparent}, m_context.self()});
    }
}

bool Microstep::isInFinalState(StateIndex state) const {
    const StateTree& tree = m_definition.tree;
    if (!m_definition.isParallel(state)) {
        const StateIndex child = m_context.state.bits.next(state + 1, tree.end(state));
        return child < tree.end(state) && m_definition.kindOf(child) == StateKind::Final;
    }
    for (StateIndex child = state + 1; child < tree.end(state); child = tree.end(child)) {
        if (m_definition.isRegion(child) && !isInFinalState(child)) {
            return false;
        }
    }
    return true;
}

} // namespace statewick

#include "core/runtime/machine/microstep.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/runtime/machine/entry_planner.h"
#include "core/runtime/machine/hot_path.h"

#include <algorithm>
#include <iterator>

namespace statewick {

STATEWICK_HOT_PATH void Microstep::takeObserved() {
    takeAll<true>(std::span<const SelectedTransition>(m_context.workspace.selected));
}

STATEWICK_OUT_OF_LINE void Microstep::beforeExits() {
    for (const SelectedTransition& each : m_context.workspace.selected) {
        if (m_context.observer) {
            m_context.observer->transitionTaken(each.transition());
        }
        if (m_context.program.features().rations &&
            m_definition.transitions[each.transition()].isRationed()) {
            timekeeper().startCooldown(each.transition());
        }
        if (m_callsHooks && each.domain != noState) {
            m_context.workspace.changes.emplace_back(each.domain, m_context.describe(each));
        }
        if (m_context.program.features().history && each.domain != noState) {
            m_context.state.bits.forEach(each.domain + 1, m_definition.tree.end(each.domain),
                                         [&](StateIndex state) { recordHistory(state, each.domain); });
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
        if (m_context.observer->timesEveryState && !m_context.state.ongoing().clockOf(state)) {
            m_context.state.editOngoing().startClock(state, m_context.state.now);
        }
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
    timekeeper().startTimers(rootState);
    enterStates(rootState, {});
    callEnterHooks();
}

void Microstep::jumpTo(StateIndex target) {
    const StateTree& tree = m_definition.tree;
    BitSet& active = m_context.state.bits;
    if (std::exchange(m_context.state.status, Status::Running) != Status::Running) {
        // A top-level final's `exit` never runs.
        const StateIndex end = active.next(rootState + 1, tree.size());
        active.reset(end);
        timekeeper().stop(end);
    }
    StateIndex domain = tree.parent(target);
    while (domain != rootState && (!active.test(domain) || m_definition.isParallel(domain))) {
        domain = tree.parent(domain);
    }
    active.forEach(domain + 1, tree.end(domain), [&](StateIndex state) { recordHistory(state, domain); });
    exitStatesInside(domain);
    enterStates(domain, {&target, 1});
    callEnterHooks();
}

bool Microstep::completeRestore(const Restarts& restarts) {
    std::ranges::for_each(restarts.tasks, [this](StateIndex state) { m_runner.startTask(state); });
    std::ranges::for_each(restarts.timers, [this](int transition) { timekeeper().startTimer(transition); });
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
    m_context.workspace.poppedTimes.clear();
    Ongoing* const ongoing =
        m_context.program.features().resumingPops ? &m_context.state.editOngoing() : nullptr;
    for (const SelectedTransition& each : selected) {
        if (m_definition.transitions[each.transition()].pop) {
            const std::span<const StateIndex> leaves = stacks.top(each.stack);
            popped.insert(popped.end(), leaves.begin(), leaves.end());
            if (ongoing) {
                const PausedTime::Keeper record{each.stack, stacks.depth(each.stack)};
                std::ranges::copy_if(ongoing->paused, std::back_inserter(m_context.workspace.poppedTimes),
                                     [record](const PausedTime& entry) { return entry.keeper == record; });
                ongoing->release(record);
            }
            stacks.pop(each.stack);
        }
    }
    for (const SelectedTransition& each : selected) {
        if (m_definition.transitions[each.transition()].forget && each.stack != noState) {
            stacks.clear(each.stack);
            if (ongoing) {
                ongoing->releaseStack(each.stack);
            }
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
    const bool pauses = m_context.program.features().resumingPops;
    if (pauses) {
        const PausedTime::Keeper record{owner, stacks.depth(owner)};
        m_context.state.bits.forEach(selected.domain + 1, m_definition.tree.end(selected.domain),
                                     [&](StateIndex state) { timekeeper().pause(state, record); });
    }
    if (stacks.depth(owner) > bounds::stackRecords) {
        stacks.dropOldest(owner);
        if (pauses) {
            m_context.state.editOngoing().release({owner, 1});
        }
        m_context.host.fault(
            {Fault::Kind::StackOverflow,
             phrase(
                 "the push-down stack is full at 32 records, so the oldest was dropped, in the transition {}",
                 m_definition.describe(m_definition.transitions[selected.transition()])),
             noState, selected.transition(), "push"});
    }
}

void Microstep::recordHistory(StateIndex owner, StateIndex domain) {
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
    if (facts.isResumable) {
        m_context.state.editOngoing().release({owner, 0});
        bits.forEach(domain + 1, tree.end(owner), [&](StateIndex state) {
            if (state > owner ? bits.test(state + shift) : tree.isAtOrInside(owner, state)) {
                timekeeper().pause(state, {owner, 0});
            }
        });
    }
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
    if (m_definition.states[state].task) [[unlikely]] {
        m_runner.cancelTask(state);
    }
    m_runner.run(m_context.program.facts(state).exit, {"exit", state});
    m_context.state.bits.reset(state);
    Pending* pending = m_context.state.pending.get();
    if (pending) {
        timekeeper().stop(state);
    }
    if (pending && m_context.program.features().stacks && m_definition.isRegion(state)) {
        pending->stacks.clear(state);
        if (Ongoing* ongoing = pending->ongoing.get()) {
            ongoing->releaseStack(state);
        }
    }
}

STATEWICK_OUT_OF_LINE void Microstep::enterDynamicTargets(const SelectedTransition& selected) {
    const Definition::Transition& transition = m_definition.transitions[selected.transition()];
    if (!transition.pop) {
        std::vector<PausedTime>& resumed = m_context.workspace.resumedTimes;
        resumed.clear();
        if (transition.resume) [[unlikely]] {
            collectResumed(transition.targets, resumed);
        }
        enterStates(selected.domain, transition.targets, resumed);
        return;
    }
    // The records of this microstep's pops lie in disjoint domains, in document order.
    const std::vector<StateIndex>& popped = m_context.workspace.popped;
    enterStates(selected.domain,
                {std::ranges::upper_bound(popped, selected.domain),
                 std::ranges::lower_bound(popped, m_definition.tree.end(selected.domain))},
                transition.resume ? m_context.workspace.poppedTimes : std::span<const PausedTime>());
}

/// A shallow history returns only to a child, even where a deep one beside it has kept more.
void Microstep::collectResumed(std::span<const StateIndex> targets, std::vector<PausedTime>& resumed) const {
    for (const StateIndex target : targets) {
        const StateIndex owner = m_definition.tree.parent(target);
        const StateKind kind = m_definition.kindOf(target);
        std::ranges::copy_if(
            m_context.state.ongoing().paused, std::back_inserter(resumed), [&](const PausedTime& entry) {
                return isHistory(kind) && entry.keeper == PausedTime::Keeper{owner, 0} &&
                       (kind == StateKind::DeepHistory || m_definition.tree.parent(entry.state) <= owner);
            });
    }
}

void Microstep::enterStates(StateIndex domain, std::span<const StateIndex> targets,
                            std::span<const PausedTime> resumed) {
    std::vector<StateIndex>& entered = m_context.workspace.entered;
    entered.clear();
    EntryPlanner(m_context.program, &m_context.state.bits, m_context.workspace.targets)
        .computeEntrySet(domain, targets, entered);
    for (const StateIndex state : entered) {
        const auto first = std::ranges::find(resumed, state, &PausedTime::state);
        if (first == resumed.end()) [[likely]] {
            enter(m_context.program.facts(state));
        } else {
            resume({first, std::ranges::find(first + 1, resumed.end(), -1, &PausedTime::transition)});
        }
    }
}

STATEWICK_OUT_OF_LINE void Microstep::resume(std::span<const PausedTime> paused) {
    const StateIndex state = paused.front().state;
    m_context.state.bits.set(state);
    timekeeper().resumeClock(paused);
    if (m_context.observer) {
        m_context.observer->stateResumed(paused);
    }
    reportEntry(state);
    m_context.workspace.isResuming = true;
    m_runner.run(m_context.program.facts(state).entry, {"entry", state});
    m_context.workspace.isResuming = false;
    afterEntry(state, paused);
}

STATEWICK_OUT_OF_LINE void Microstep::afterEntry(StateIndex state, std::span<const PausedTime> paused) {
    const Definition::State& entered = m_definition.states[state];
    if (entered.isTimed && paused.empty()) {
        m_context.state.editOngoing().startClock(state, m_context.state.now);
    }
    if (entered.task) {
        m_runner.startTask(state);
    }
    paused.empty() ? timekeeper().startTimers(state) : timekeeper().resumeTimers(paused);
    if (entered.kind == StateKind::Final) {
        reachFinal(state);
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
            if (Ongoing* ongoing = pending->ongoing.get()) {
                std::erase_if(ongoing->cooldowns, [](const Ongoing::Cooldown& each) {
                    return each.until != Ongoing::Cooldown::never;
                });
            }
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

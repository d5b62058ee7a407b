#include "core/debug/enabled_set.h"

#include "core/base/phrase.h"
#include "core/scenario/log_row.h"
#include "core/scenario/refusal_observer.h"
#include "core/scenario/tasks.h"
#include "core/scenario/wording.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// Listens for what is said against one transition.
class ReasonCatcher : public RefusalObserver {
public:
    ReasonCatcher(const Machine& watched, int transition)
        : RefusalObserver(watched), m_transition(transition) {}

    std::string reason;

private:
    bool wantsReason(int transition, bool /*isVeto*/) const override { return transition == m_transition; }
    void refused(int /*transition*/, const Reason& given, bool /*isVeto*/) override { reason = given.full; }

    int m_transition;
};

Event tickOf(const Definition& definition) {
    return {Event::Kind::Tick, definition.tickEvery};
}

std::vector<Value> paramsFor(Event event, const ParamSource& paramsOf) {
    return event.kind == Event::Kind::Declared ? paramsOf(event.index) : std::vector<Value>();
}

bool isWaiting(const Machine& machine, Event event) {
    for (const EventList* list : {&machine.timers(), &machine.queue()}) {
        for (std::size_t position = 0; position < list->size(); ++position) {
            if ((*list)[position].event == event) {
                return true;
            }
        }
    }
    return false;
}

/// Whether the game may yet give this outcome, or has and it waits in the queue.
bool mayCome(const Machine& machine, Event outcome) {
    const bool isPossible =
        outcome.kind == Event::Kind::TaskDone || taskCanFail(machine.program().definition(), outcome.index);
    return (isPossible && runningTaskOf(machine, outcome.index)) || isWaiting(machine, outcome);
}

/// An outcome of its source's task that the transition listens to and that may come, or else why there is
/// none.
Result<Event, std::string> outcomeFor(const Machine& machine, const Definition::Transition& transition) {
    for (const Event::Kind kind : {Event::Kind::TaskDone, Event::Kind::TaskFailed}) {
        if (const Event outcome{kind, transition.source};
            mayCome(machine, outcome) && machine.program().listensTo(transition, outcome, {})) {
            return outcome;
        }
    }
    return runningTaskOf(machine, transition.source)
               ? phrase("Its task cannot fail.")
               : phrase("Its task is over, and starts again only when its state is entered.");
}

bool hasFinished(const Machine& machine, StateIndex state) {
    const Definition& definition = machine.program().definition();
    const std::vector<StateIndex> children = definition.tree.children(state);
    if (definition.isParallel(state)) {
        return machine.isActive(state) && std::ranges::all_of(children, [&](StateIndex child) {
                   return !definition.isRegion(child) || hasFinished(machine, child);
               });
    }
    return std::ranges::any_of(children, [&](StateIndex child) {
        return machine.isActive(child) && definition.kindOf(child) == StateKind::Final;
    });
}

/// A done event comes once, at the moment of finishing. Gives that event while it waits to be handled, as in
/// a pause, and else a sentence on why there is none.
Result<Event, std::string> doneEventFor(const Machine& machine, const Definition::Transition& transition) {
    const Program& program = machine.program();
    const Definition& definition = program.definition();
    for (std::size_t position = 0; position < machine.raised().size(); ++position) {
        const Event event = machine.raised()[position].event;
        if (event.kind == Event::Kind::Done && program.listensTo(transition, event, {})) {
            return event;
        }
    }
    std::vector<StateIndex> finished;
    std::vector<StateIndex> awaited;
    for (StateIndex state = rootState + 1; state < definition.tree.size(); ++state) {
        if (!definition.tree.isLeaf(state) && program.listensTo(transition, {Event::Kind::Done, state}, {})) {
            (hasFinished(machine, state) ? finished : awaited).push_back(state);
        }
    }
    if (!awaited.empty()) {
        return phrase("Not now: it waits for {} to finish.", describeStates(definition, awaited));
    }
    return finished.empty() ? phrase("The chart has no event that it listens to.")
                            : phrase("Its done event is spent: {} has finished already, and would have to "
                                     "finish again.",
                                     describeStates(definition, finished));
}

/// For a transition whose own conditions hold, when the machine would take `chosen` in its place.
std::string whyPassedOver(const MachineView& view, int index, const std::vector<int>& chosen) {
    const Definition& definition = view.definition();
    const Definition::Transition& transition = definition.transitions[index];
    if (transition.weight) {
        if (const Result<Value> weight = view.evaluate(transition.weight->tree);
            weight && weight->asInt() <= 0) {
            return phrase("Not now: its weight is {}.", weight->asInt());
        }
        const auto winner = std::ranges::find_if(chosen, [&](int other) {
            return definition.transitions[other].weight &&
                   definition.transitions[other].source == transition.source;
        });
        if (winner != chosen.end()) {
            return phrase("Not this time: the draw falls on {}.", describeMove(definition, *winner));
        }
    }
    return chosen.empty() ? phrase("Not now: a transition that comes before it is vetoed.")
                          : phrase("Not now: {} comes first.", describeMoves(definition, chosen));
}

bool isPolled(const Program& program, int transition) {
    const Definition::Transition& declared = program.definition().transitions[transition];
    return declared.guard && triggerOf(program, transition).kind <= Event::Kind::Tick;
}

std::string describeLastChange(const PolledGuards& guards, int transition) {
    const std::optional<std::int64_t> time = guards.lastChangeOf(transition);
    return time ? phrase("Same reason since {}.", formatTime(*time))
                : phrase("Same reason for as long as is known.");
}

std::string whyNotFromActiveSource(const MachineView& view, int transition, const ParamSource& paramsOf) {
    const Machine& machine = view.machine();
    Event trigger = triggerOf(machine.program(), transition);
    if (const std::string ration = describeRation(machine, transition, view.clock()); !ration.empty()) {
        return phrase("Not now: {}.", ration);
    }
    if (trigger.isTaskOutcome()) {
        const Result<Event, std::string> outcome =
            outcomeFor(machine, view.definition().transitions[transition]);
        if (!outcome) {
            return outcome.error();
        }
        trigger = *outcome;
    }
    if (trigger.kind == Event::Kind::Timer && !isWaiting(machine, trigger)) {
        return phrase("Its timer is spent, and starts again only when its state is entered.");
    }
    if (trigger.kind == Event::Kind::Done) {
        const Result<Event, std::string> done =
            doneEventFor(machine, view.definition().transitions[transition]);
        if (!done) {
            return done.error();
        }
        trigger = *done;
    }
    ReasonCatcher catcher(machine, transition);
    const std::vector<int> chosen = view.preview(trigger, paramsFor(trigger, paramsOf), &catcher);
    if (!catcher.reason.empty()) {
        const std::string reason = phrase("Not now: {}.", catcher.reason);
        return view.polledGuards() && isPolled(machine.program(), transition)
                   ? reason + ' ' + describeLastChange(*view.polledGuards(), transition)
                   : reason;
    }
    return std::ranges::count(chosen, transition) > 0 ? std::string()
                                                      : whyPassedOver(view, transition, chosen);
}

} // namespace

Value usualValueOf(const Definition& definition, const Definition::Field& field) {
    const Value value = field.value.value_or(field.initialValue());
    return definition.admits(field, value) ? value
                                           : Value(definition.enums[field.enumeration].values.front().name);
}

EnabledSet enabledSetOf(const MachineView& view, const ParamSource& paramsOf) {
    const Machine& machine = view.machine();
    const Definition& definition = view.definition();
    EnabledSet enabledSet;
    const auto consider = [&](Event event) {
        const std::vector<int> chosen = view.preview(event, paramsFor(event, paramsOf), nullptr);
        enabledSet.transitions.insert(enabledSet.transitions.end(), chosen.begin(), chosen.end());
        return !chosen.empty();
    };
    for (int event = 0; std::cmp_less(event, definition.events.size()); ++event) {
        if (consider({Event::Kind::Declared, event})) {
            enabledSet.events.push_back(event);
        }
    }
    consider({});
    consider(tickOf(definition));
    for (StateIndex state = rootState; state < definition.tree.size(); ++state) {
        if (!machine.isActive(state)) {
            continue;
        }
        for (const int timer : machine.program().facts(state).timers) {
            if (isWaiting(machine, {Event::Kind::Timer, timer})) {
                consider({Event::Kind::Timer, timer});
            }
        }
        for (const Event::Kind outcome : {Event::Kind::TaskDone, Event::Kind::TaskFailed}) {
            if (definition.states[state].task && mayCome(machine, {outcome, state})) {
                consider({outcome, state});
            }
        }
    }
    return enabledSet;
}

Event triggerOf(const Program& program, int index) {
    const Definition& definition = program.definition();
    const Definition::Transition& transition = definition.transitions[index];
    if (transition.after) {
        return {Event::Kind::Timer, index};
    }
    for (const bool isPrivate : {false, true}) {
        for (int event = 0; std::cmp_less(event, definition.events.size()); ++event) {
            if (definition.events[event].isPrivate == isPrivate &&
                program.listensTo(transition, {Event::Kind::Declared, event}, {})) {
                return {Event::Kind::Declared, event};
            }
        }
    }
    if (transition.isEventless()) {
        return {};
    }
    if (program.listensTo(transition, tickOf(definition), {})) {
        return tickOf(definition);
    }
    for (const Event::Kind outcome : {Event::Kind::TaskDone, Event::Kind::TaskFailed}) {
        if (definition.states[transition.source].task &&
            program.listensTo(transition, {outcome, transition.source}, {})) {
            return {outcome, transition.source};
        }
    }
    return {Event::Kind::Done, noState};
}

std::vector<int> polledTransitionsOf(const Machine& machine) {
    const Program& program = machine.program();
    std::vector<int> polled;
    for (StateIndex state = program.definition().tree.size() - 1; state >= rootState; --state) {
        if (machine.status() == Status::Running && machine.isActive(state)) {
            std::ranges::copy_if(program.facts(state).transitions, std::back_inserter(polled),
                                 [&](int transition) { return isPolled(program, transition); });
        }
    }
    return polled;
}

std::string whyNotTaken(const MachineView& view, const std::string& id, const ParamSource& paramsOf) {
    const Definition& definition = view.definition();
    std::vector<StateIndex> idleSources;
    std::string obstacle;
    for (int index = 0; std::cmp_less(index, definition.transitions.size()); ++index) {
        const Definition::Transition& transition = definition.transitions[index];
        if (transition.id != id) {
            continue;
        }
        if (view.machine().status() > Status::Running) {
            return phrase("The machine has ended.");
        }
        if (!view.machine().isActive(transition.source)) {
            idleSources.push_back(transition.source);
            continue;
        }
        // In a parallel state several sources may be active, and one is enough.
        std::string own = whyNotFromActiveSource(view, index, paramsOf);
        if (own.empty()) {
            return {};
        }
        if (obstacle.empty()) {
            obstacle = std::move(own);
        }
    }
    return !obstacle.empty() || idleSources.empty()
               ? obstacle
               : phrase("Not now: the machine is not in {}.", describeStates(definition, idleSources));
}

} // namespace statewick::inline analysis

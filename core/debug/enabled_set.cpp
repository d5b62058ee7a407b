#include "core/debug/enabled_set.h"

#include "core/base/phrase.h"
#include "core/scenario/refusal_observer.h"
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

bool isTimerWaiting(const Machine& machine, int transition) {
    for (const EventList* list : {&machine.timers(), &machine.queue()}) {
        for (std::size_t position = 0; position < list->size(); ++position) {
            if ((*list)[position].event == Event{Event::Kind::Timer, transition}) {
                return true;
            }
        }
    }
    return false;
}

std::string whyNotFromActiveSource(const MachineView& view, int transition, const ParamSource& paramsOf) {
    const Machine& machine = view.machine();
    const Event trigger = triggerOf(machine.program(), transition);
    if (trigger.kind == Event::Kind::Timer && !isTimerWaiting(machine, transition)) {
        return phrase("Its timer is spent, and starts again only when its state is entered.");
    }
    ReasonCatcher catcher(machine, transition);
    const std::vector<int> chosen = view.preview(trigger, paramsFor(trigger, paramsOf), &catcher);
    if (!catcher.reason.empty()) {
        return phrase("Not now: {}.", catcher.reason);
    }
    if (std::ranges::count(chosen, transition) > 0) {
        return {};
    }
    return chosen.empty() ? phrase("Not now: a transition that comes before it is vetoed.")
                          : phrase("Not now: {} comes first.", describeMoves(view.definition(), chosen));
}

} // namespace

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
            if (isTimerWaiting(machine, timer)) {
                consider({Event::Kind::Timer, timer});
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
    for (const Definition::Trigger& trigger : transition.triggers) {
        if (trigger.kind == Definition::Trigger::Kind::Done) {
            return {Event::Kind::Done, trigger.doneState};
        }
    }
    return transition.isEventless() ? Event() : tickOf(definition);
}

std::string whyNotTaken(const MachineView& view, const std::string& id, const ParamSource& paramsOf) {
    if (view.machine().status() != Status::Running) {
        return phrase("The machine has ended.");
    }
    const Definition& definition = view.definition();
    std::vector<StateIndex> idleSources;
    for (int index = 0; std::cmp_less(index, definition.transitions.size()); ++index) {
        const Definition::Transition& transition = definition.transitions[index];
        if (transition.id == id && view.machine().isActive(transition.source)) {
            return whyNotFromActiveSource(view, index, paramsOf);
        }
        if (transition.id == id) {
            idleSources.push_back(transition.source);
        }
    }
    return idleSources.empty()
               ? std::string()
               : phrase("Not now: the machine is not in {}.", describeStates(definition, idleSources));
}

} // namespace statewick::inline analysis

#include "core/import/xstate/xstate_version.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/model/departures.h"
#include "core/import/model/words.h"
#include "core/runtime/definition/definition.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

namespace statewick::importing {
namespace {

/// Whether some transition or state has one of these keys. Names that the user chose are passed over.
bool usesKey(const Json& json, std::initializer_list<std::string_view> keys, bool holdsNames = false) {
    const auto isInMember = [&](const Json::Member& member) {
        if (holdsNames) {
            return usesKey(member.value, keys);
        }
        return isOneOf(member.key, keys) ||
               (!isOneOf(member.key, {"context", "meta", "params", "input", "schema", "types"}) &&
                usesKey(member.value, keys, isOneOf(member.key, {"states", "on", "after"})));
    };
    return std::ranges::any_of(json.members(), isInMember) ||
           std::ranges::any_of(json.items(), [&](const Json& item) { return usesKey(item, keys); });
}

bool assignsAnything(const ForeignCode& code) {
    return (code.kind == CodeShape::Assign && code.children[1].kind != CodeShape::Unreadable) ||
           std::ranges::any_of(code.children, assignsAnything);
}

/// Version 5 stops trying an `always` once it has changed nothing, where a chart would go round for ever.
void pollInsteadOfSpinning(ForeignMachine& machine) {
    for (ForeignTransition& transition : machine.transitions) {
        const bool stays = transition.to.empty() || transition.isInternal;
        if (transition.isEventless() && stays && !assignsAnything(transition.action)) {
            transition.on = {std::string(tickEventName)};
            transition.losses.push_back(phrase(
                "this 'always' stays in its state, so it is taken on each tick, where XState takes it after "
                "each event; move it to the events that need it"));
        }
    }
}

/// An internal transition of version 4 enters only what is not active. So where its target is, it only acts.
void stayInActiveTargets(ForeignMachine& machine) {
    const std::vector<bool> showsLeaving = statesThatShowLeaving(machine);
    const std::vector<std::vector<StateNumber>> children = machine.children();
    std::deque<ForeignTransition> transitions;
    std::vector<int> numbers;
    for (ForeignTransition& transition : machine.transitions) {
        const StateNumber source = transition.from[0];
        if (transition.isInternal && transition.to.size() == 1) {
            StateNumber leaf = transition.to[0];
            StateNumber shown = noSuchState;
            while (!children[leaf].empty() && machine.states[leaf].kind == StateKind::Ordinary) {
                shown = showsLeaving[leaf] ? leaf : shown;
                const std::vector<StateNumber>& initial = machine.states[leaf].initial;
                leaf =
                    !initial.empty() && machine.isInside(initial[0], leaf) ? initial[0] : children[leaf][0];
            }
            shown = machine.states[leaf].kind == StateKind::Ordinary ||
                            machine.states[leaf].kind == StateKind::Final
                        ? shown
                        : leaf;
            if (shown != noSuchState) {
                transition.losses.push_back(
                    phrase("this leaves and enters what is active inside {}, where XState 4 enters only what "
                           "is not; "
                           "draw the transition from that state too, as an internal one",
                           quote(machine.states[source].name)));
            } else if (showsLeaving[leaf] || machine.states[leaf].kind == StateKind::Final) {
                ForeignTransition staying = transition;
                staying.to.clear();
                staying.guard = ForeignCode::isIn(leaf);
                if (transition.guard) {
                    staying.guard.require(transition.guard);
                }
                appendToNote(staying.note,
                             phrase("As in XState 4, the target is not entered again while it is active."));
                transition.guard.require(
                    ForeignCode::holding(CodeShape::Unary, "!", ForeignCode::isIn(leaf)));
                transitions.push_back(std::move(staying));
            }
        }
        numbers.push_back(static_cast<int>(transitions.size()));
        transitions.push_back(std::move(transition));
    }
    machine.transitions = std::move(transitions);
    for (ForeignLoss& loss : machine.losses) {
        loss.owner.number = loss.owner.isTransition ? numbers[loss.owner.number] : loss.owner.number;
    }
}

/// In XState a timer is an event, which `*` takes like any other.
void listWildcardsThatTakeTimers(ForeignMachine& machine, XstateVersion version) {
    // For each state, whether it or one inside it has a timer, and whether that timer may refuse its event.
    std::vector<bool> holdsTimer(machine.states.size());
    std::vector<bool> holdsGuardedTimer(machine.states.size());
    std::vector<bool> hasTimer(machine.states.size());
    for (const ForeignTransition& transition : machine.transitions) {
        for (StateNumber state = transition.from[0]; transition.after && state != noSuchState;
             state = machine.states[state].parent) {
            hasTimer[transition.from[0]] = holdsTimer[state] = true;
            holdsGuardedTimer[state] = holdsGuardedTimer[state] || transition.guard;
        }
    }
    for (ForeignTransition& transition : machine.transitions) {
        if (transition.on != std::vector<std::string>{"*"}) {
            continue;
        }
        bool takesTimer = holdsGuardedTimer[transition.from[0]] ||
                          (version == XstateVersion::Four && hasTimer[transition.from[0]]);
        for (StateNumber above = machine.states[transition.from[0]].parent; above != noSuchState;
             above = machine.states[above].parent) {
            takesTimer = takesTimer || hasTimer[above] ||
                         (machine.states[above].kind == StateKind::Parallel && holdsTimer[above]);
        }
        if (takesTimer) {
            transition.losses.push_back(
                phrase("this is not taken when a timer ends, as '*' is in XState, where it can even "
                       "keep the timer from its own transition; check that against the game"));
        }
    }
}

/// Version 4 has a done event for a final too, beside that of its parent.
void listWildcardsThatTakeFinals(ForeignMachine& machine) {
    const auto isInnerFinal = [](const ForeignState& state) {
        return state.kind == StateKind::Final && state.parent != topState;
    };
    const auto wildcard =
        std::ranges::find(machine.transitions, std::vector<std::string>{"*"}, &ForeignTransition::on);
    if (wildcard != machine.transitions.end() && std::ranges::any_of(machine.states, isInnerFinal)) {
        wildcard->losses.push_back(phrase(
            "'*' is taken once when a state finishes, where XState 4 takes it twice; name the events"));
    }
}

std::string orderOfRegionsDiffers() {
    return phrase(
        "a region can move at the same time as this, and they then move in the order of the file, which "
        "XState does not keep to; check that the order does not matter");
}

/// Version 4 keeps no order of regions, and takes the transitions of two even if one leaves them both.
/// Version 5 keeps none for `always`.
void listRegionsThatShareEvents(ForeignMachine& machine, XstateVersion version) {
    // For a parallel state and an event, the first region to take it.
    std::map<std::pair<StateNumber, std::string>, StateNumber> takers;
    std::set<StateNumber> listed;
    for (ForeignTransition& transition : machine.transitions) {
        if (!transition.isEventless() && (transition.on.empty() || version == XstateVersion::Five)) {
            continue;
        }
        const std::string event = transition.on.empty() ? "" : transition.on[0];
        for (StateNumber region = transition.from[0]; region > topState;
             region = machine.states[region].parent) {
            const StateNumber around = machine.states[region].parent;
            if (machine.states[around].kind != StateKind::Parallel) {
                continue;
            }
            const bool isShared =
                takers.try_emplace({around, event}, region).first->second != region || event == "*";
            if (isShared && listed.insert(around).second) {
                transition.losses.push_back(orderOfRegionsDiffers());
            }
        }
    }
}

/// Version 5 may take a region's `always` before or after that of a state around it.
void listAlwaysAroundRegions(ForeignMachine& machine) {
    std::vector<bool> hasOneInARegion(machine.states.size());
    for (const ForeignTransition& transition : machine.transitions) {
        bool isInRegion = false;
        for (StateNumber above = machine.states[transition.from[0]].parent;
             transition.isEventless() && above != noSuchState; above = machine.states[above].parent) {
            isInRegion = isInRegion || machine.states[above].kind == StateKind::Parallel;
            hasOneInARegion[above] = hasOneInARegion[above] || isInRegion;
        }
    }
    for (ForeignTransition& transition : machine.transitions) {
        if (transition.isEventless() && hasOneInARegion[transition.from[0]]) {
            transition.losses.push_back(orderOfRegionsDiffers());
        }
    }
}

/// Version 4 handles what a raised event raises before the other events that wait.
void listOrderOfRaising(ForeignMachine& machine) {
    std::unordered_set<std::string> raised;
    int sources = static_cast<int>(std::ranges::count(machine.states, StateKind::Final, &ForeignState::kind));
    machine.forEachPartOfCode([&](const ForeignCode& part) {
        if (part.kind == CodeShape::Raise) {
            raised.insert(part.name);
            ++sources;
        }
    });
    for (ForeignTransition& transition : machine.transitions) {
        bool raises = false;
        forEachPart(transition.action,
                    [&](const ForeignCode& part) { raises = raises || part.kind == CodeShape::Raise; });
        if (raises && sources > 1 && !transition.after &&
            (transition.on.empty() || raised.contains(transition.on[0]))) {
            return transition.losses.push_back(
                phrase("what this raises waits for the events that were raised before, where XState 4 "
                       "handles it first; check that the order does not matter"));
        }
    }
}

/// Only an action that reads the context can tell when it was assigned.
void listOrderOfAssigning(ForeignMachine& machine) {
    std::unordered_set<std::string> assigned;
    machine.forEachPartOfCode([&](const ForeignCode& part) {
        if (part.kind == CodeShape::Assign) {
            assigned.insert(part.children[0].name);
        }
    });
    bool isSeen = false;
    const auto look = [&](const ForeignCode& part) {
        if (part.kind == CodeShape::Argument || part.kind == CodeShape::Log) {
            forEachPart(part, [&](const ForeignCode& inner) {
                isSeen = isSeen || (inner.kind == CodeShape::Name && assigned.contains(inner.name));
            });
        }
    };
    machine.forEachPartOfActions(look);
    if (isSeen) {
        machine.lose(
            {}, machine.states[topState].offset,
            phrase("actions run in the order that they are written, where XState 4 runs each assign of a "
                   "step first; move each assign before the actions that read it"));
    }
}

} // namespace

std::optional<XstateVersion> versionOfKeys(const Json& root) {
    if (usesKey(root, {"guard", "reenter"})) {
        return XstateVersion::Five;
    }
    if (usesKey(root, {"cond", "in", "internal", "onEntry", "onExit", "activities",
                       "predictableActionArguments", "preserveActionOrder", "schema", "tsTypes", "strict"})) {
        return XstateVersion::Four;
    }
    return usesKey(root, {"types", "input", "output", "params"}) ? std::optional(XstateVersion::Five)
                                                                 : std::nullopt;
}

void followXstateVersion(ForeignMachine& machine, XstateVersion version, bool assignsFirst) {
    if (version == XstateVersion::Five) {
        pollInsteadOfSpinning(machine);
        listAlwaysAroundRegions(machine);
    } else {
        listStatesThatStay(machine, "XState 4");
        listWildcardsThatTakeFinals(machine);
        listOrderOfRaising(machine);
        stayInActiveTargets(machine);
    }
    listRegionsThatShareEvents(machine, version);
    listWildcardsThatTakeTimers(machine, version);
    if (assignsFirst) {
        listOrderOfAssigning(machine);
    }
    followToolInRegions(
        machine, {version == XstateVersion::Four ? "XState 4" : "XState", version == XstateVersion::Four});
}

} // namespace statewick::importing

#include "core/import/godot/ways_between_regions.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/model/words.h"

#include <set>

namespace statewick::importing {

void relayWaysBetweenRegions(ForeignMachine& machine) {
    NamesOfTexts events;
    std::set<std::pair<StateNumber, std::string>> handledInside;
    for (const ForeignTransition& transition : machine.transitions) {
        for (const std::string& event : transition.on) {
            events.reserve(event);
            for (StateNumber state = transition.from[0]; state != noSuchState;
                 state = machine.states[state].parent) {
                handledInside.insert({state, event});
            }
        }
    }
    std::set<StateNumber> relayed;
    for (std::size_t number = 0, count = machine.transitions.size(); number < count; ++number) {
        ForeignTransition& transition = machine.transitions[number];
        if (transition.on.empty() || transition.to.empty()) {
            continue;
        }
        const StateNumber target = transition.to[0];
        const StateNumber holder = machine.holderOf(transition.from[0], target);
        const StateNumber region = machine.childToward(holder, target);
        if (machine.states[holder].kind != StateKind::Parallel ||
            region == machine.childToward(holder, transition.from[0])) {
            continue;
        }
        transition.to.clear();
        if (region == target) {
            continue;
        }
        const std::string& event =
            events.nameFor(std::to_string(target), prefixedName("to", machine.states[target].name));
        transition.action.append({CodeShape::Raise, event});
        appendToNote(transition.note, phrase("Leads to {}, in another region, and stays active itself.",
                                             machine.states[target].name));
        if (handledInside.contains({region, transition.on[0]})) {
            transition.losses.push_back(
                phrase("{} takes this event too, and does so before it is moved, where in "
                       "godot-statecharts the order of the regions decides; check that it should",
                       quote(machine.states[region].name)));
        }
        if (relayed.insert(target).second) {
            machine.transitions.push_back({.from = {region},
                                           .offset = transition.offset,
                                           .to = {target},
                                           .on = {event},
                                           .isInternal = true});
        }
    }
}

} // namespace statewick::importing

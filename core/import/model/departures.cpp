#include "core/import/model/departures.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/runtime/definition/definition.h"

#include <algorithm>
#include <map>

namespace statewick::importing {
namespace {

bool isParallelState(const ForeignMachine& machine, StateNumber state) {
    return state != noSuchState && machine.states[state].kind == StateKind::Parallel;
}

/// The innermost state that the tool does not leave.
StateNumber toolDomainOf(const ForeignMachine& machine, const ForeignTransition& transition) {
    const StateNumber source = transition.from[0];
    StateNumber domain = transition.isInternal ? source : std::max(machine.states[source].parent, topState);
    for (const StateNumber target : transition.to) {
        if (!machine.isInside(target, domain)) {
            domain = machine.holderOf(domain, target);
        }
    }
    return domain;
}

/// XState 5 starts every region again, as a chart does, so all that differs is the parallel state's own
/// leaving and entering.
void listWaysBetweenRegions(ForeignMachine& machine, const ForeignTool& tool) {
    std::vector<bool> showsLeaving = statesThatShowLeaving(machine);
    for (ForeignTransition& transition : machine.transitions) {
        // A region that starts again inside itself need not be left, if that does not show.
        const StateNumber source = transition.from[0];
        const auto isInside = [&](StateNumber target) { return machine.isInside(target, source); };
        transition.isInternal =
            transition.isInternal ||
            (tool.keepsOtherRegions && isParallelState(machine, machine.states[source].parent) &&
             !showsLeaving[source] && !transition.to.empty() && std::ranges::all_of(transition.to, isInside));
    }
    for (StateNumber number = topState + 1; number < machine.stateCount(); ++number) {
        showsLeaving[number] =
            showsLeaving[number] || isParallelState(machine, machine.states[number].parent);
    }
    for (int number = 0; number < std::ssize(machine.transitions); ++number) {
        const ForeignTransition& transition = machine.transitions[number];
        const StateNumber domain = toolDomainOf(machine, transition);
        if (transition.to.empty() || !isParallelState(machine, domain) ||
            !(tool.keepsOtherRegions || showsLeaving[domain])) {
            continue;
        }
        machine.lose({number, true}, transition.offset,
                     tool.keepsOtherRegions
                         ? phrase("this starts all regions of its parallel state again, where {} keeps "
                                  "the others as they are; raise an event that the target's region handles",
                                  tool.name)
                         : phrase("this leaves and enters the parallel state {}, which {} stays in; raise an "
                                  "event that the target's region handles",
                                  quote(machine.states[domain].name), tool.name));
    }
}

/// In a chart, a region that ignores an event offers it to the states around, even if another region takes
/// it. That shows only where one of the two has no target: else they conflict, and the inner one wins.
class RegionPriorities {
public:
    RegionPriorities(ForeignMachine& machine, std::string_view tool)
        : m_machine(machine), m_tool(tool), m_rivals(machine.transitions.size()) {
        for (int number = 0; number < std::ssize(machine.transitions); ++number) {
            for (const std::string& event : machine.transitions[number].on) {
                m_listeners[{machine.transitions[number].from[0], event}].push_back(number);
            }
        }
    }

    void apply() {
        for (int inner = 0; inner < std::ssize(m_machine.transitions); ++inner) {
            findOuterRivalsOf(inner);
        }
        // Guards are copied as the file has them, so none is changed until all are made.
        std::vector<ForeignCode> conditions(m_rivals.size());
        for (int outer = 0; outer < std::ssize(m_rivals); ++outer) {
            conditions[outer] = yieldingOf(outer);
        }
        for (std::size_t outer = 0; outer < conditions.size(); ++outer) {
            ForeignTransition& transition = m_machine.transitions[outer];
            if (conditions[outer] && transition.guard) {
                conditions[outer].require(std::move(transition.guard));
            }
            if (conditions[outer]) {
                transition.guard = std::move(conditions[outer]);
                appendToNote(transition.note,
                             phrase("As in {}, this is not taken if a region takes the event.", m_tool));
            }
        }
    }

private:
    static constexpr std::size_t mostRivals = 16;

    void findOuterRivalsOf(int inner) {
        const ForeignTransition& transition = m_machine.transitions[inner];
        if (transition.on.empty() || transition.on[0] == failedEventName) {
            return;
        }
        const std::string& event = transition.on[0];
        bool isInRegion = false;
        for (StateNumber above = m_machine.states[transition.from[0]].parent; above != noSuchState;
             above = m_machine.states[above].parent) {
            isInRegion = isInRegion || isParallelState(m_machine, above);
            if (!isInRegion) {
                continue;
            }
            for (const std::string& pattern : patternsCovering(event)) {
                if (const auto found = m_listeners.find({above, pattern}); found != m_listeners.end()) {
                    addRivals(found->second, inner);
                }
            }
            const std::string start = event == "*" ? "" : event + '.';
            std::size_t tried = 0;
            for (auto each = m_listeners.lower_bound({above, start});
                 !transition.isExact && each != m_listeners.end() && each->first.first == above &&
                 each->first.second.starts_with(start) && ++tried < mostRivals * mostRivals;
                 ++each) {
                addRivals(each->second, inner);
            }
        }
    }

    void addRivals(const std::vector<int>& outers, int inner) {
        const ForeignTransition& region = m_machine.transitions[inner];
        for (std::size_t index = 0; index < std::min(outers.size(), mostRivals * mostRivals); ++index) {
            const ForeignTransition& parent = m_machine.transitions[outers[index]];
            std::vector<int>& rivals = m_rivals[outers[index]];
            const bool share =
                parent.on == region.on || !parent.isExact || !coversEvent(parent.on[0], region.on[0]);
            if (share && (parent.to.empty() || region.to.empty()) && rivals.size() <= mostRivals &&
                (rivals.empty() || rivals.back() != inner)) {
                rivals.push_back(inner);
            }
        }
    }

    /// That none of its rivals is taken. Absent if it has none, or that cannot be said.
    ForeignCode yieldingOf(int outer) {
        const ForeignTransition& parent = m_machine.transitions[outer];
        ForeignCode condition;
        for (const int inner : m_rivals[outer]) {
            const ForeignTransition& region = m_machine.transitions[inner];
            const bool isForSameEvents = region.on == parent.on && region.isExact == parent.isExact;
            const bool takesThemAll = region.on[0] == "*" || coversEvent(region.on[0], parent.on[0]);
            if (m_rivals[outer].size() > mostRivals || !(takesThemAll || region.isExact || parent.isExact)) {
                m_machine.lose(
                    {outer, true}, parent.offset,
                    phrase("this is also taken when a region takes the event, which {} does not do; "
                           "add a guard with in(...)",
                           m_tool));
                return {};
            }
            ForeignCode isTaken = ForeignCode::isIn(region.from[0]);
            if (region.isExact && !isForSameEvents) {
                isTaken.require({CodeShape::Binary,
                                 "==",
                                 {{CodeShape::EventField, "name"}, ForeignCode::of(region.on[0])}});
            }
            if (region.guard) {
                isTaken.require(region.guard);
            }
            condition.require(ForeignCode::holding(CodeShape::Unary, "!", std::move(isTaken)));
        }
        return condition;
    }

    ForeignMachine& m_machine;
    std::string_view m_tool;
    std::map<std::pair<StateNumber, std::string>, std::vector<int>> m_listeners;
    /// For each transition, those in regions below it that the tool lets silence it.
    std::vector<std::vector<int>> m_rivals;
};

void listEndOfParallelMachine(ForeignMachine& machine) {
    const std::vector<std::vector<StateNumber>> children = machine.children();
    const auto isFinal = [&](StateNumber state) { return machine.states[state].kind == StateKind::Final; };
    const auto canFinish = [&](StateNumber region) {
        return isFinal(region) || std::ranges::any_of(children[region], isFinal);
    };
    if (isParallelState(machine, topState) && std::ranges::all_of(children[topState], canFinish)) {
        machine.lose(
            {}, machine.states[topState].offset,
            phrase("a parallel chart does not end when all its regions have; put them in one parallel "
                   "state that goes to a final on @done"));
    }
}

} // namespace

std::vector<bool> statesThatShowLeaving(const ForeignMachine& machine) {
    std::vector<bool> shows(machine.states.size());
    for (StateNumber number = topState + 1; number < machine.stateCount(); ++number) {
        const ForeignState& state = machine.states[number];
        shows[number] = shows[number] || state.entry || state.exit || state.task;
        shows[state.parent] = shows[state.parent] || isHistory(state.kind);
    }
    for (const ForeignTransition& transition : machine.transitions) {
        shows[transition.from[0]] = shows[transition.from[0]] || transition.after;
    }
    shows[topState] = false;
    return shows;
}

void listStatesThatStay(ForeignMachine& machine, std::string_view tool) {
    const std::vector<bool> showsLeaving = statesThatShowLeaving(machine);
    for (ForeignTransition& transition : machine.transitions) {
        const StateNumber source = transition.from[0];
        StateNumber staying = noSuchState;
        for (const StateNumber target : transition.isInternal ? transition.to : std::vector<StateNumber>()) {
            for (StateNumber above = machine.states[target].parent; above > topState && above != source;
                 above = machine.states[above].parent) {
                staying = showsLeaving[above] || isParallelState(machine, above) ? above : staying;
            }
        }
        if (staying != noSuchState) {
            transition.losses.push_back(
                phrase("if {} is active, this leaves and enters it, where {} stays in it; draw "
                       "the transition from that state too, as an internal one",
                       quote(machine.states[staying].name), tool));
        }
    }
}

void followToolInRegions(ForeignMachine& machine, const ForeignTool& tool) {
    listWaysBetweenRegions(machine, tool);
    RegionPriorities(machine, tool.name).apply();
    listEndOfParallelMachine(machine);
}

} // namespace statewick::importing

#include "core/import/model/mending.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/code/code_reader.h"
#include "core/import/model/words.h"

#include <algorithm>
#include <set>

namespace statewick::importing {
namespace {

void mendKinds(ForeignMachine& machine) {
    const std::vector<std::vector<StateNumber>> children = machine.children();
    const auto isHistoryState = [&](StateNumber state) { return isHistory(machine.states[state].kind); };
    for (StateNumber number = topState; number < std::ssize(children); ++number) {
        ForeignState& state = machine.states[number];
        const bool mustBeLeaf = state.kind != StateKind::Ordinary && state.kind != StateKind::Parallel;
        if (mustBeLeaf && !children[number].empty()) {
            machine.lose({number}, state.offset,
                         phrase("a {} state cannot hold others, so {} is an ordinary one; move them out",
                                wordFor(std::exchange(state.kind, StateKind::Ordinary)), quote(state.name)));
        } else if (isHistory(state.kind) && (state.entry || state.exit || state.tick)) {
            machine.lose(
                {number}, state.offset,
                phrase("a history is never active, so its actions are left out; move them to a state"));
            state.entry = state.exit = state.tick = {};
        } else if (mustBeLeaf && !isHistory(state.kind) &&
                   machine.states[state.parent].kind == StateKind::Parallel) {
            state.parent = machine.addState(state.name, state.parent, state.offset);
        }
        if (!children[number].empty() && std::ranges::all_of(children[number], isHistoryState)) {
            ForeignState& history = machine.states[children[number][0]];
            history.kind = StateKind::Ordinary;
            machine.lose(
                {children[number][0]}, history.offset,
                phrase("the history {} has no states to remember, so it is an ordinary state; add some",
                       quote(history.name)));
        }
    }
}

void mendInitials(ForeignMachine& machine) {
    for (StateNumber number = topState; number < machine.stateCount(); ++number) {
        ForeignState& state = machine.states[number];
        const StateNumber holder = isHistory(state.kind) ? state.parent : number;
        std::erase_if(state.initial, [&](StateNumber target) {
            const bool isAstray = target == number || !machine.isInside(target, holder);
            if (isAstray) {
                machine.lose(
                    {number}, state.offset,
                    phrase("{} is not inside the state that starts in it, so the first state there is "
                           "used; choose the initial state",
                           quote(machine.states[target].name)));
            }
            return isAstray;
        });
    }
}

/// By a choice where there can be one. A parallel chart has regions only, which can be entered again.
void moveStartingActions(ForeignMachine& machine) {
    ForeignState& top = machine.states[topState];
    if (!top.entry) {
        return;
    }
    const std::vector<StateNumber> children = machine.children()[topState];
    const StateNumber first = *std::ranges::find_if_not(
        children, [&](StateNumber child) { return isHistory(machine.states[child].kind); });
    ForeignCode action = std::exchange(top.entry, {});
    if (top.kind != StateKind::Parallel) {
        top.initial = top.initial.empty() ? std::vector{first} : top.initial;
        return machine.runOnTheWayIn(topState, std::move(action), top.offset);
    }
    const std::string flag = "has started";
    machine.variables.push_back({flag, top.offset, Json(false)});
    ForeignCode once = ForeignCode::holding(
        CodeShape::If, {}, ForeignCode::holding(CodeShape::Unary, "!", {CodeShape::Name, flag}));
    once.children.emplace_back().append(ForeignCode::assignment(flag, ForeignCode::of(true)));
    once.children.back().append(std::move(action));
    once.append(std::move(machine.states[first].entry));
    machine.states[first].entry = std::move(once);
}

void mendNames(ForeignMachine& machine) {
    for (const std::vector<StateNumber>& siblings : machine.children()) {
        DistinctNames names;
        for (const StateNumber number : siblings) {
            ForeignState& state = machine.states[number];
            std::string name =
                state.name.empty() ? "State" : withReplaced(withReplaced(state.name, "/", "-"), "*", "+");
            name = names.take(name, " ");
            if (name != state.name && !state.isAdded && !state.name.empty()) {
                machine.lose({number}, state.offset,
                             phrase("{} is renamed {}, as a state's name cannot hold / or *, or be that of a "
                                    "sibling; use the new name in the game",
                                    quote(state.name), quote(name)));
            }
            state.name = std::move(name);
        }
    }
}

void mendSources(ForeignMachine& machine) {
    std::vector<bool> hasWayOut(machine.states.size());
    for (ForeignTransition& transition : machine.transitions) {
        std::erase_if(transition.from, [&](StateNumber source) {
            const ForeignState& state = machine.states[source];
            hasWayOut[source] = hasWayOut[source] ||
                                (transition.isEventless() && !transition.guard && !transition.to.empty());
            const bool isNeverLeft = state.kind == StateKind::Final || isHistory(state.kind);
            if (isNeverLeft) {
                machine.lose(
                    {source}, transition.offset,
                    phrase("nothing can leave the {} state {}, so this transition is left out; make the "
                           "state ordinary, and draw it again",
                           wordFor(state.kind), quote(state.name)));
            }
            return isNeverLeft;
        });
    }
    for (StateNumber number = topState; number < machine.stateCount(); ++number) {
        if (ForeignState& state = machine.states[number];
            state.kind == StateKind::Choice && !hasWayOut[number]) {
            state.kind = StateKind::Ordinary;
            machine.lose(
                {number}, state.offset,
                phrase("the choice {} has no else, so it is a state that waits until one of its ways "
                       "is open; add an else, and make it a choice",
                       quote(state.name)));
        }
    }
}

/// Only built-in events start with @. Without a task to fail, `@failed` is not one.
void mendEventNames(ForeignMachine& machine) {
    const auto hasTask = [&](StateNumber state) { return static_cast<bool>(machine.states[state].task); };
    NamesOfTexts names;
    for (const ForeignTransition& transition : machine.transitions) {
        std::ranges::for_each(transition.on, [&](const std::string& event) { names.reserve(event); });
    }
    for (ForeignTransition& transition : machine.transitions) {
        for (std::string& event : transition.on) {
            const bool isBuiltIn =
                !transition.isExact &&
                (event == tickEventName || event == ownDoneEventName ||
                 (event == failedEventName && std::ranges::all_of(transition.from, hasTask)));
            if (!isBuiltIn && (event.empty() || event.starts_with('@'))) {
                const std::string written = std::exchange(event, names.nameFor(event, identifierFrom(event)));
                transition.losses.push_back(phrase(
                    "the event {} is renamed {}, as only built-in events start with @; send the new name",
                    quote(written), quote(event)));
            }
        }
    }
}

/// JavaScript and most other languages count further than an int does.
void listLargeNumbers(ForeignMachine& machine) {
    constexpr int nearTheEnd = 1'000'000'000;
    const auto isLarge = [](const Value& value) {
        return value.type() == Type::Int && (value.asInt() >= nearTheEnd || value.asInt() <= -nearTheEnd);
    };
    std::optional<std::size_t> place;
    for (const ForeignVariable& variable : machine.variables) {
        const std::optional<Value> value =
            variable.type ? std::nullopt : scalarOf(variable.value.value_or(Json()));
        place = !place && value && isLarge(*value) ? variable.offset : place;
    }
    bool calculates = false;
    machine.forEachCode([&](const ForeignCode& code) {
        forEachPart(code, [&](const ForeignCode& part) {
            place = !place && isLarge(part.literal) ? code.offset : place;
            calculates = calculates ||
                         (part.kind != CodeShape::Unary && isOneOf(part.name, {"+", "-", "*", "+=", "-="}));
        });
    });
    if (place && calculates && !machine.own) {
        machine.lose(
            {}, *place,
            phrase("a whole number is an int here, which stops at 2,147,483,647; if this one may grow "
                   "past that, make it a float"));
    }
}

/// JavaScript divides by zero without complaint.
void listDivisions(ForeignMachine& machine) {
    std::optional<std::size_t> place;
    machine.forEachCode([&](const ForeignCode& code) {
        std::size_t offset = 0;
        forEachPart(code, [&](const ForeignCode& part) {
            offset = part.offset == 0 ? offset : part.offset;
            const bool divides = part.kind == CodeShape::Binary && part.name == "÷" &&
                                 part.children[1].kind != CodeShape::Literal;
            place = !place && divides ? offset : place;
        });
    });
    if (place && !machine.own) {
        machine.lose({}, *place,
                     phrase("dividing by zero is a fault in a chart, where JavaScript gives Infinity; add a "
                            "guard if the divisor can be 0"));
    }
}

void collectLosses(ForeignMachine& machine) {
    for (int number = 0; number < std::ssize(machine.transitions); ++number) {
        ForeignTransition& transition = machine.transitions[number];
        for (std::string& message : std::exchange(transition.losses, {})) {
            machine.lose({number, true}, transition.offset, std::move(message));
        }
    }
}

/// In a chart `a` also takes `a.b`. Where the file means only `a`, and has both, a guard says so.
void keepEventsExact(ForeignMachine& machine) {
    std::set<std::string> events(machine.events.begin(), machine.events.end());
    for (const ForeignTransition& transition : machine.transitions) {
        events.insert(transition.on.begin(), transition.on.end());
        if (!transition.isExact && !transition.on.empty()) {
            // It is written `a.*`, so the game has such events.
            events.insert(transition.on[0] + ".*");
        }
    }
    machine.forEachPartOfCode([&](const ForeignCode& part) {
        if (part.kind == CodeShape::Raise || part.kind == CodeShape::Send) {
            events.insert(part.name);
        }
    });
    for (ForeignTransition& transition : machine.transitions) {
        if (!transition.isExact || transition.on.size() != 1) {
            continue;
        }
        const std::string start = transition.on[0] + '.';
        if (const auto longer = events.lower_bound(start);
            longer != events.end() && longer->starts_with(start)) {
            ForeignCode test = ForeignCode::holding(CodeShape::Binary, "==", {CodeShape::EventField, "name"});
            test.children.push_back(ForeignCode::of(transition.on[0]));
            if (transition.guard) {
                test.require(std::move(transition.guard));
            }
            transition.guard = std::move(test);
        }
    }
}

} // namespace

std::optional<Error> refusalOfSize(const ForeignMachine& machine, std::string_view text) {
    if (machine.stateCount() > bounds::states + 1) {
        return errorAt(text, machine.states[bounds::states + 1].offset, tooManyStates());
    }
    if (machine.transitions.size() > bounds::transitions) {
        return errorAt(text, machine.transitions[bounds::transitions].offset, tooManyTransitions());
    }
    for (const ForeignState& state : machine.states) {
        int depth = 0;
        for (StateNumber above = state.parent; above != noSuchState; above = machine.states[above].parent) {
            if (++depth > bounds::nesting) {
                return errorAt(text, state.offset, nestedTooDeeply());
            }
        }
    }
    return std::nullopt;
}

void mendStructure(ForeignMachine& machine) {
    mendKinds(machine);
    mendInitials(machine);
    moveStartingActions(machine);
    mendNames(machine);
    mendSources(machine);
    mendEventNames(machine);
    keepEventsExact(machine);
    listLargeNumbers(machine);
    listDivisions(machine);
    collectLosses(machine);
}

} // namespace statewick::importing

#include "core/check/fix_makers.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/label.h"
#include "core/chart/usages.h"
#include "core/check/resuming.h"
#include "core/expr/lexer.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

void addFreeName(FixList& list, StateIndex state) {
    const ChartIndex& index = list.index;
    std::string wanted = index.state(state).name;
    std::ranges::replace_if(
        wanted, [](char byte) { return byte == '/' || byte == '*'; }, '-');
    const std::string name =
        freeStateName(index, index.state(index.tree().parent(state)).id, wanted.empty() ? "State" : wanted);
    list.add(phrase("Rename to {}", name),
             [id = list.element().id, name](const ChartIndex& now) { return renameState(now, id, name); });
}

void addStructureFixes(FixList& list, StateIndex state) {
    const std::string& key = list.place().key;
    const State& written = list.index.state(state);
    if (list.problem.clue.kind == Clue::Kind::OtherTickRate) {
        addTickRateFix(list);
    } else if (key == "task") {
        addStateTaskFixes(list);
    } else if (key == "rests") {
        list.changeState(phrase("Remove the 'rests'"), [](State& changed) { changed.rests = false; });
    } else if (key == "name") {
        addFreeName(list, state);
    } else if (key == "kind") {
        list.add(phrase("Make it an ordinary state"), [id = written.id](const ChartIndex& now) {
            return setStateKind(now, id, StateKind::Ordinary);
        });
    } else if (key == "initial" && !written.initial.empty()) {
        list.changeState(phrase("Start in the first child"), [](State& changed) { changed.initial.clear(); });
    } else if (key == "default") {
        list.changeState(phrase("Remove the default"),
                         [](State& changed) { changed.historyDefault.clear(); });
    } else if (key == "chart" && !written.includedChart.empty()) {
        list.changeState(phrase("Stop including the chart"), [](State& changed) {
            changed.includedChart.clear();
            changed.with.clear();
            changed.keepsIds = false;
        });
    }
}

/// Visits the chart's own transitions, each with the ids of its source and its first target.
template <class Visit>
void forEachOwnEdge(const FixList& list, const Visit& visit) {
    const Definition& definition = list.checked.definition;
    static const Id nowhere;
    for (std::size_t position = 0; position < definition.transitions.size(); ++position) {
        const Definition::Transition& edge = definition.transitions[position];
        if (const TransitionOrigin& origin = list.checked.transitions[position];
            origin.file == 0 && !edge.wildcard) {
            visit(*origin.written, definition.states[edge.source].id,
                  edge.targets.empty() ? nowhere : definition.states[edge.targets.front()].id);
        }
    }
}

void addElseFixes(FixList& list) {
    const Id& choice = list.element().id;
    const State* origin = nullptr;
    const Transition* lastBranch = nullptr;
    forEachOwnEdge(list, [&](const Transition& written, const Id& source, const Id& target) {
        // Going back to a state that comes here without waiting could go round for ever.
        if (!origin && target == choice && source != choice && !written.isEventless()) {
            origin = list.index.findState(source);
        }
        if (source == choice && written.isEventless() && !target.empty() && written.from.size() == 1) {
            lastBranch = &written;
        }
    });
    if (origin) {
        list.add(phrase("Add an else back to {}", origin->name),
                 [choice, target = origin->id](const ChartIndex& now) {
                     return addTransition(now.chart(), transitionBetween(now, {choice}, target));
                 });
    }
    if (lastBranch) {
        Transition unguarded = *lastBranch;
        unguarded.guard.clear();
        unguarded.weight.clear();
        unguarded.cooldown.clear();
        unguarded.once = false;
        list.add(phrase("Make the way to {} the else", unguarded.to.front()),
                 [unguarded](const ChartIndex& now) { return updateTransition(now, unguarded); });
    }
}

/// The state that its parent starts in is reached whenever the parent is entered as a whole.
void addWayIn(FixList& list, StateIndex state) {
    const ChartIndex& index = list.index;
    const std::vector<StateIndex> initial = index.initialStates(index.tree().parent(state));
    if (initial.size() != 1 || initial.front() == state ||
        index.state(initial.front()).kind > StateKind::Parallel) {
        return;
    }
    const State& source = index.state(initial.front());
    const State& target = index.state(state);
    const std::string wanted = isIdentifier(target.name) ? "to" + target.name : "go";
    const Declaration event = newDeclaration(index.chart(), DeclarationKind::Event, wanted);
    list.add(phrase("Connect from {}", source.name),
             [from = source.id, to = target.id, event](const ChartIndex& now) {
                 Transition transition = transitionBetween(now, {from}, to);
                 transition.on = {event.name};
                 return addTransition(addDeclaration(now.chart(), DeclarationKind::Event, event), transition);
             });
    list.fixes.back().detail = phrase("on {}", event.name);
}

Result<Chart> withoutUnreachable(const ChartIndex& index, const Id& id) {
    const StateIndex doomed = index.indexOf(id);
    for (StateIndex state = doomed; state < index.tree().end(doomed); ++state) {
        const auto isInCode = [](const Place& place) { return place.offset.has_value(); };
        if (std::ranges::any_of(findUsages(index, Element::state(index.state(state).id)), isInCode)) {
            return Error{phrase("some code tests {}; find its usages, and change them first",
                                quote(index.state(state).name))};
        }
    }
    return removeElements(index, {id});
}

/// Whether a final in `parent` could finish a state that has a task, which is an error.
bool wouldFinishATask(const ChartIndex& index, StateIndex parent) {
    for (StateIndex outer = parent;
         outer > rootState && (outer == parent || index.state(outer).kind == StateKind::Parallel);
         outer = index.tree().parent(outer)) {
        if (!index.state(outer).task.empty()) {
            return true;
        }
    }
    return false;
}

void addDeadEndFixes(FixList& list, StateIndex state) {
    const ChartIndex& index = list.index;
    const StateIndex parent = index.tree().parent(state);
    const Id& id = list.element().id;
    if (index.state(parent).kind == StateKind::Parallel) {
        return;
    }
    const bool hasTask = !index.state(state).task.empty();
    bool hasTransitions = false;
    forEachOwnEdge(list, [&](const Transition&, const Id& source, const Id&) {
        hasTransitions = hasTransitions || source == id;
    });
    if (!hasTask && !hasTransitions && !wouldFinishATask(index, parent)) {
        list.add(phrase("Make it final"),
                 [id](const ChartIndex& now) { return setStateKind(now, id, StateKind::Final); });
    }
    const std::vector<StateIndex> initial = index.initialStates(parent);
    if (initial.size() == 1 && initial.front() != state) {
        const State& target = index.state(initial.front());
        const std::string title = hasTask ? phrase("Go back to {} when the task ends", target.name)
                                          : phrase("Go back to {} after 1s", target.name);
        list.add(title, [id, hasTask, to = target.id](const ChartIndex& now) {
            Transition transition = transitionBetween(now, {id}, to);
            if (hasTask) {
                transition.on = {std::string(ownDoneEventName), std::string(failedEventName)};
            } else {
                transition.after = "1s";
            }
            return addTransition(now.chart(), transition);
        });
    }
}

void addResumeFixes(FixList& list) {
    constexpr std::size_t mostFixes = 3;
    const Compilation& checked = list.checked;
    const auto state = std::ranges::find_if(checked.states,
                                            [&](const StateOrigin& each) {
                                                return each.file == 0 && each.element == list.element();
                                            }) -
                       checked.states.begin();
    for (std::size_t index = 0; index < checked.transitions.size() && list.fixes.size() < mostFixes;
         ++index) {
        const TransitionOrigin& origin = checked.transitions[index];
        const Definition::Transition& transition = checked.definition.transitions[index];
        if (origin.file == 0 && origin.sourceItem == 0 &&
            mayGoBackTo(checked.definition, transition, static_cast<StateIndex>(state))) {
            Transition resuming = *origin.written;
            resuming.resume = true;
            list.add(phrase("Resume on coming back from {}", resuming.from.front()),
                     [resuming](const ChartIndex& now) { return updateTransition(now, resuming); });
            list.fixes.back().detail = labelParts(resuming).trigger;
        }
    }
}

} // namespace

void addStateFixes(FixList& list) {
    const StateIndex state = list.index.indexOf(list.element().id);
    switch (list.problem.code) {
    case ProblemCode::DuplicateName:
        return addFreeName(list, state);
    case ProblemCode::BadStructure:
        return addStructureFixes(list, state);
    case ProblemCode::ChoiceWithoutElse:
        return addElseFixes(list);
    case ProblemCode::UnreachableState:
        addWayIn(list, state);
        return list.add(phrase("Delete the state"), [id = list.element().id](const ChartIndex& now) {
            return withoutUnreachable(now, id);
        });
    case ProblemCode::Surprise:
        if (list.problem.clue.other == "resumed") {
            addResumeFixes(list);
        }
        return;
    case ProblemCode::DeadEnd:
        addDeadEndFixes(list, state);
        return addRestingFix(list, list.index.state(state));
    case ProblemCode::UnhandledOutcome:
        addUnhandledOutcomeFixes(list);
        return addRestingFix(list, list.index.state(state));
    default:
        return;
    }
}

} // namespace statewick::inline analysis

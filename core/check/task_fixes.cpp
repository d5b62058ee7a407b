#include "core/check/fix_makers.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/usages.h"

#include "core/assist/token_context.h"
#include "core/chart/code_places.h"
#include "core/expr/lexer.h"
#include "core/expr/parser.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// How many uses of a game call are the task of a state, and how many are not.
struct CallUses {
    int asTask = 0;
    int others = 0;
};

CallUses usesOfCall(const ChartIndex& index, const Declaration& call) {
    const auto position = static_cast<int>(&call - index.chart().declared(DeclarationKind::Host).data());
    CallUses uses;
    for (const Place& place : findUsages(index, Element::declaration(DeclarationKind::Host, position))) {
        const bool isTask =
            place.key == "task" &&
            place.offset == tokenize(index.findState(place.element.id)->task).front().span.begin;
        ++(isTask ? uses.asTask : uses.others);
    }
    return uses;
}

void changeCall(FixList& list, std::string title, const std::string& name,
                const std::function<void(Declaration&)>& change) {
    list.changeChart(std::move(title), [name, change](Chart& chart) {
        change(*std::ranges::find(chart.editDeclared(DeclarationKind::Host), name, &Declaration::name));
    });
}

void makeNoTask(Declaration& call) {
    call.isTask = false;
    call.canFail = true;
}

/// The transitions that leave the state with the problem, each with its origin.
template <class Visit>
void forEachTransitionFromState(const FixList& list, const Visit& visit) {
    const Compilation& checked = list.checked;
    for (std::size_t index = 0; index < checked.transitions.size(); ++index) {
        const Definition::Transition& transition = checked.definition.transitions[index];
        if (const StateOrigin& source = checked.states[transition.source];
            source.file == 0 && source.element == list.element()) {
            visit(transition, checked.transitions[index]);
        }
    }
}

bool awaitsOutcome(const FixList& list, Definition::Trigger::Kind kind) {
    bool awaits = false;
    forEachTransitionFromState(list, [&](const Definition::Transition& transition, const TransitionOrigin&) {
        awaits = awaits || std::ranges::count(transition.triggers, kind, &Definition::Trigger::kind) > 0;
    });
    return awaits;
}

/// For a call that is a statement of its own in the entry of a state that could have a task.
void addMoveToTask(FixList& list) {
    const StateIndex index = list.index.indexOf(list.element().id);
    const State& state = list.index.state(index);
    const auto block = parseCode(state.entry, CodeKind::Block);
    if (!block || !state.task.empty() || state.kind != StateKind::Ordinary || !state.children.empty() ||
        !state.includedChart.empty()) {
        return;
    }
    const std::vector<Syntax>& statements = block->children;
    const auto call = std::ranges::find_if(
        statements, [&](const Syntax& each) { return each.span.begin == list.place().offset; });
    if (call == statements.end()) {
        return;
    }
    // What separates it from a neighbour goes with it.
    Span doomed{0, state.entry.size()};
    if (call + 1 != statements.end()) {
        doomed = {call->span.begin, (call + 1)->span.begin};
    } else if (call != statements.begin()) {
        doomed.begin = (call - 1)->span.end;
    }
    list.changeState(phrase("Make it this state's task"),
                     [task = std::string(call->span.of(state.entry)), doomed](State& changed) {
                         changed.task = task;
                         changed.entry = doomed.replacedIn(changed.entry, "");
                     });
}

void addMoveToEntry(FixList& list) {
    if (!awaitsOutcome(list, Definition::Trigger::Kind::Done) &&
        !awaitsOutcome(list, Definition::Trigger::Kind::Failed)) {
        list.changeState(phrase("Call it in the entry instead"), [](State& changed) {
            changed.entry = trimmed(changed.entry + '\n' + std::exchange(changed.task, {}));
        });
    }
}

/// It leads where the state's other transitions do; or with none, to the state itself.
void addWayOnOutcomes(FixList& list, const std::vector<std::string>& outcomes) {
    References targets;
    forEachTransitionFromState(list, [&](const Definition::Transition&, const TransitionOrigin& origin) {
        if (origin.file == 0 && !origin.written->to.empty()) {
            targets = origin.written->to;
        }
    });
    const bool isForFailure = outcomes.front() == failedEventName;
    list.add(targets.empty() ? phrase("Start it again")
             : isForFailure  ? phrase("Go to {} if it fails too", targets.front())
                             : phrase("Go to {} when it is done", targets.front()),
             [id = list.element().id, outcomes, targets](const ChartIndex& now) {
                 Transition transition = transitionBetween(now, {id}, id);
                 transition.on = outcomes;
                 transition.to = targets.empty() ? transition.to : targets;
                 return addTransition(now.chart(), transition);
             });
}

} // namespace

void addMisusedCallFixes(FixList& list, const std::string& code) {
    const std::vector<Token> tokens = tokenize(code);
    const auto name = std::ranges::find_if(
        tokens, [&](const Token& token) { return token.span.begin == list.place().offset; });
    const std::vector<Definition::HostFunction>& host = list.checked.definition.host;
    const auto call = name == tokens.end()
                          ? host.end()
                          : std::ranges::find(host, name->text, &Definition::HostFunction::name);
    if (call == host.end() || call->result || name->kind != Token::Kind::Word) {
        return;
    }
    const Declaration* own = list.ownDeclaration(DeclarationKind::Host, call->name);
    if (!call->isTask && list.place().key == "task" && name == tokens.begin()) {
        if (own && usesOfCall(list.index, *own).others == 0) {
            changeCall(list, phrase("Make {} a task", call->name), call->name,
                       [](Declaration& changed) { changed.isTask = true; });
        }
        addMoveToEntry(list);
    } else if (call->isTask && codeKindOf(list.place().key) == CodeKind::Block &&
               contextAfter(std::span(tokens).first(name - tokens.begin()), CodeKind::Block).kind ==
                   TokenContext::Kind::Statement) {
        if (list.place().key == "entry") {
            addMoveToTask(list);
        }
        if (own && usesOfCall(list.index, *own).asTask == 0) {
            changeCall(list, phrase("Make {} a command", call->name), call->name, makeNoTask);
        }
    }
}

void addTaskDeclarationFixes(FixList& list, const Declaration& written) {
    if (list.place().key == "canFail") {
        list.changeDeclaration(phrase("Remove the 'canFail'"),
                               [](Declaration& changed) { changed.canFail = true; });
        return;
    }
    const CallUses uses = usesOfCall(list.index, written);
    if (uses.others == 0) {
        list.changeDeclaration(phrase("Remove its answer"), [](Declaration& changed) {
            changed.setTypeName({});
            changed.value = changed.min = changed.max = std::nullopt;
        });
    }
    if (uses.asTask == 0) {
        list.changeDeclaration(phrase("Make it no task"), makeNoTask);
    }
}

void addStateTaskFixes(FixList& list) {
    if (list.index.findState(list.element().id)->kind > StateKind::Parallel) {
        list.addUnlessItBreaks(phrase("Make it an ordinary state"),
                               [id = list.element().id](const ChartIndex& now) {
                                   return setStateKind(now, id, StateKind::Ordinary);
                               });
    }
    if (!awaitsOutcome(list, Definition::Trigger::Kind::Failed)) {
        list.changeState(phrase("Remove the task"), [](State& changed) { changed.task.clear(); });
    }
}

void addUnhandledOutcomeFixes(FixList& list) {
    const std::string& task = list.problem.clue.other;
    const bool awaitsSuccess = awaitsOutcome(list, Definition::Trigger::Kind::Done);
    std::vector<std::string> outcomes;
    if (!awaitsSuccess) {
        outcomes.emplace_back(ownDoneEventName);
    }
    if (!awaitsOutcome(list, Definition::Trigger::Kind::Failed) &&
        std::ranges::find(list.checked.definition.host, task, &Definition::HostFunction::name)->canFail) {
        outcomes.emplace_back(failedEventName);
    }
    if (!outcomes.empty()) {
        addWayOnOutcomes(list, outcomes);
    }
    if (awaitsSuccess && list.ownDeclaration(DeclarationKind::Host, task)) {
        changeCall(list, phrase("Promise that {} never fails", task), task,
                   [](Declaration& changed) { changed.canFail = false; });
    }
}

void addFailedEventFixes(FixList& list, const Transition& written) {
    if (list.problem.code == ProblemCode::Surprise) {
        const std::string& task = list.problem.clue.other;
        if (list.ownDeclaration(DeclarationKind::Host, task)) {
            changeCall(list, phrase("Let {} fail", task), task,
                       [](Declaration& changed) { changed.canFail = true; });
        }
        return list.removeElement(phrase("Delete the transition"));
    }
    References withTasks;
    const Definition& definition = list.checked.definition;
    for (std::size_t index = 0; index < definition.transitions.size(); ++index) {
        const TransitionOrigin& origin = list.checked.transitions[index];
        if (origin.file == 0 && origin.element == list.element() &&
            definition.states[definition.transitions[index].source].task) {
            withTasks.push_back(written.from[origin.sourceItem]);
        }
    }
    if (!withTasks.empty()) {
        list.changeTransition(phrase("Leave only from {}", join(withTasks, ", ")),
                              [withTasks](Transition& changed) { changed.from = withTasks; });
    }
    if (std::ranges::count(written.on, failedEventName) < std::ssize(written.on)) {
        list.changeTransition(phrase("Remove {}", failedEventName),
                              [](Transition& changed) { std::erase(changed.on, failedEventName); });
    } else if (withTasks.empty()) {
        list.removeElement(phrase("Delete the transition"));
    }
}

} // namespace statewick::inline analysis

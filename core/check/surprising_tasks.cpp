#include "core/check/finders.h"

#include "core/base/phrase.h"
#include "core/check/task_outcomes.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

bool awaitsOnly(const Definition::Transition& transition, Definition::Trigger::Kind kind) {
    return !transition.triggers.empty() &&
           std::ranges::count(transition.triggers, kind, &Definition::Trigger::kind) ==
               std::ssize(transition.triggers);
}

/// The sources of a multi-from come one after another, and one that can fail is reason enough.
void findFailuresThatNeverCome(Compilation& compilation) {
    const Definition& definition = compilation.definition;
    const auto cannotFail = [&](const Definition::Transition& transition) {
        const Definition::HostFunction* task = taskStartedBy(definition, transition.source);
        return task && !task->canFail;
    };
    for (std::size_t index = 0; index < definition.transitions.size(); ++index) {
        const Definition::Transition& transition = definition.transitions[index];
        const TransitionOrigin& origin = compilation.transitions[index];
        if (origin.sourceItem == 0 && awaitsOnly(transition, Definition::Trigger::Kind::Failed) &&
            std::ranges::all_of(std::span(definition.transitions).subspan(index, origin.written->from.size()),
                                cannotFail)) {
            const std::string& task = taskStartedBy(definition, transition.source)->name;
            compilation.report(ProblemCode::Surprise, origin, atKey("on"),
                               phrase("{} promises never to fail, so this is never taken; let it fail, or "
                                      "delete this transition",
                                      quote(task)),
                               {.other = task});
        }
    }
}

void findTasksHeardElsewhere(Compilation& compilation) {
    const Definition& definition = compilation.definition;
    for (std::size_t index = 0; index < definition.transitions.size(); ++index) {
        const Definition::Transition& transition = definition.transitions[index];
        for (const Definition::Trigger& trigger : transition.triggers) {
            if (awaitsTaskOfAnother(definition, transition, trigger)) {
                compilation.report(ProblemCode::Surprise, compilation.transitions[index], atKey("on"),
                                   phrase("only {} itself hears that its task is done; start this transition "
                                          "there, or raise an event from there",
                                          quote(definition.tree.path(trigger.doneState))));
            }
        }
    }
}

void findUnheardFailures(Compilation& compilation) {
    const Definition& definition = compilation.definition;
    const StateTree& tree = definition.tree;
    std::vector<bool> awaitsSuccess(tree.size());
    std::vector<bool> hasWayOut(tree.size());
    std::vector<bool> hasOtherWay(tree.size());
    for (const Definition::Transition& transition : definition.transitions) {
        const bool leaves = transition.pop || !transition.targets.empty();
        const bool hearsFailure = std::ranges::count(transition.triggers, Definition::Trigger::Kind::Failed,
                                                     &Definition::Trigger::kind) > 0;
        const bool isSuccess =
            awaitsOnly(transition, Definition::Trigger::Kind::Done) &&
            std::ranges::all_of(transition.triggers, [&](const Definition::Trigger& trigger) {
                return trigger.doneState == transition.source;
            });
        const StateIndex source = transition.source;
        awaitsSuccess[source] = awaitsSuccess[source] || isSuccess;
        hasWayOut[source] = hasWayOut[source] || (leaves && (!isSuccess || definition.states[source].task));
        hasOtherWay[source] = hasOtherWay[source] || hearsFailure || (leaves && !isSuccess);
    }
    for (StateIndex state = 1; state < tree.size(); ++state) {
        const bool inheritsWayOut = hasWayOut[tree.parent(state)];
        hasWayOut[state] = hasWayOut[state] || inheritsWayOut;
        const Definition::HostFunction* task = taskStartedBy(definition, state);
        if (task && task->canFail && tree.isLeaf(state) && awaitsSuccess[state] && !hasOtherWay[state] &&
            !inheritsWayOut) {
            compilation.report(ProblemCode::Surprise, compilation.states[state], atKey("task"),
                               phrase("if {} fails, there is no way out of this state; add a transition on "
                                      "@failed, or say that the task cannot fail",
                                      quote(task->name)),
                               {.other = task->name});
        }
    }
}

} // namespace

void findSurprisingTasks(Compilation& compilation) {
    findFailuresThatNeverCome(compilation);
    findTasksHeardElsewhere(compilation);
    findUnheardFailures(compilation);
}

} // namespace statewick::inline analysis

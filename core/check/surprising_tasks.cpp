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

} // namespace

void findSurprisingTasks(Compilation& compilation) {
    findFailuresThatNeverCome(compilation);
    findTasksHeardElsewhere(compilation);
}

} // namespace statewick::inline analysis

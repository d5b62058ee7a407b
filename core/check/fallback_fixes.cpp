#include "core/check/fix_makers.h"

#include "core/base/phrase.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// A transition from the state to itself, which waits for what `model` does.
void addRestart(FixList& list, std::string title, const Id& state, const Transition& model) {
    list.add(std::move(title), [state, model](const ChartIndex& now) {
        Transition restart = transitionBetween(now, {state}, state);
        restart.on = model.on;
        restart.after = model.after;
        return addTransition(now.chart(), restart);
    });
}

} // namespace

void addRestingFix(FixList& list, const State& state) {
    if (state.kind <= StateKind::Parallel) {
        list.add(phrase("Let {} stay for ever", state.name),
                 [id = state.id](const ChartIndex& now) { return withStateResting(now, id); });
    }
}

void addFallbackFixes(FixList& list, const Transition& written) {
    const bool isTimer = !written.after.empty();
    if (isTimer) {
        list.changeTransition(phrase("Try again each time, with 'every'"),
                              [](Transition& changed) { changed.repeats = true; });
    }
    // The source may be a state of an included chart.
    if (const State* source = list.index.findState(list.problem.clue.other)) {
        addRestart(list, isTimer ? phrase("Else wait again") : phrase("Else start {} again", source->name),
                   source->id, written);
        addRestingFix(list, *source);
    }
}

void addUnhandledEventFix(FixList& list, const Declaration& event) {
    list.add(phrase("Take it in any state"), [name = event.name](const ChartIndex& now) {
        Transition transition = wildcardTransition(now, {}, std::nullopt);
        transition.first = false;
        transition.on = {name};
        return addTransition(now.chart(), transition);
    });
}

} // namespace statewick::inline analysis

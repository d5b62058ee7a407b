#include "core/check/fix_makers.h"

#include "core/base/phrase.h"
#include "core/chart/edits/param_edits.h"
#include "core/chart/edits/tidying.h"
#include "core/check/finders.h"
#include "core/expr/enumerations.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

void addSourceRemoval(FixList& list, const Transition& written, int item) {
    if (written.from.size() < 2) {
        return list.removeElement(phrase("Delete the transition"));
    }
    list.changeTransition(phrase("Remove the source {}", written.from[item]),
                          [item](Transition& changed) { changed.from.erase(changed.from.begin() + item); });
}

void removeDelay(Transition& transition) {
    transition.after.clear();
    transition.repeats = false;
}

/// A history of the target is the likeliest way to go back to it.
void addResumeTargets(FixList& list, const Transition& written) {
    const StateTree& tree = list.index.tree();
    const StateIndex target = written.to.size() == 1 ? list.index.resolve(written.to.front()) : noState;
    for (const StateIndex child : target == noState ? std::vector<StateIndex>() : tree.children(target)) {
        if (isHistory(list.index.state(child).kind)) {
            list.changeTransition(phrase("Lead it to {}", tree.shortestReference(child)),
                                  [path = tree.path(child)](Transition& changed) { changed.to = {path}; });
        }
    }
}

void addContradictionFixes(FixList& list, const Transition& written) {
    const std::string& key = list.place().key;
    const auto isWildcard = [](const std::string& source) { return wildcardScope(source).has_value(); };
    const auto wildcard = std::ranges::find_if(written.from, isWildcard);
    if (key == "from" && wildcard != written.from.end() && written.from.size() > 1) {
        list.changeTransition(phrase("Leave only from {}", *wildcard),
                              [source = *wildcard](Transition& changed) { changed.from = {source}; });
    } else if (key == "from") {
        addSourceRemoval(list, written, list.place().item);
    } else if (key == "except") {
        list.changeTransition(phrase("Remove the exceptions"),
                              [](Transition& changed) { changed.except.clear(); });
    } else if (key == "on") {
        addFailedEventFixes(list, written);
    } else if (key == "cooldown" && written.once) {
        list.changeTransition(phrase("Remove the cooldown"),
                              [](Transition& changed) { changed.cooldown.clear(); });
        list.changeTransition(phrase("Remove the 'once'"), [](Transition& changed) { changed.once = false; });
    } else if (key == "resume") {
        addResumeTargets(list, written);
        list.changeTransition(phrase("Remove the 'resume'"),
                              [](Transition& changed) { changed.resume = false; });
    } else if (key == "every" && written.on.empty()) {
        list.changeTransition(phrase("Listen for {} instead", tickEventName), [](Transition& changed) {
            removeDelay(changed);
            changed.on = {std::string(tickEventName)};
        });
    } else if (key == written.delayKey() && !written.on.empty()) {
        list.changeTransition(phrase("Remove the delay"), removeDelay);
        list.changeTransition(phrase("Remove the event"), [](Transition& changed) { changed.on.clear(); });
    } else if (key == "pop") {
        list.changeTransition(phrase("Remove the pop"), [](Transition& changed) {
            changed.pop = false;
            changed.resume = false;
        });
        list.changeTransition(phrase("Remove the target"), [](Transition& changed) { changed.to.clear(); });
    } else if (key == "weight") {
        list.changeTransition(phrase("Remove the weight"),
                              [](Transition& changed) { changed.weight.clear(); });
    } else if (key == "cost") {
        list.changeTransition(phrase("Remove the cost"), [](Transition& changed) { changed.cost.reset(); });
    } else if (key == "to") {
        list.changeTransition(phrase("Go only to {}", written.to.front()),
                              [](Transition& changed) { changed.to.resize(1); });
    }
}

void addShadowFixes(FixList& list, const Transition& written) {
    if (list.problem.clue.kind == Clue::Kind::RepeatedSource) {
        return addSourceRemoval(list, written, list.place().item);
    }
    const Transition* winner = list.index.findTransition(list.problem.clue.other);
    // Ahead of its twin, a transition would only hide that one.
    if (winner && written.after.empty() && winner->first == written.first &&
        (winner->guard != written.guard || winner->on != written.on || written.isRationed())) {
        list.add(phrase("Try it first"), [id = written.id, rival = winner->id](const ChartIndex& now) {
            return reorderTransition(now, id, now.positionOf(rival));
        });
    }
    addSourceRemoval(list, written, list.place().item);
}

void addLoopFixes(FixList& list, const Transition& written) {
    const auto isChoice = [&list](const std::string& source) {
        const StateIndex state = list.index.resolve(source);
        return state != noState && list.index.state(state).kind == StateKind::Choice;
    };
    // A choice must be left at once.
    if (std::ranges::none_of(written.from, isChoice)) {
        list.changeTransition(phrase("Wait 1s first"), [](Transition& changed) {
            changed.after = "1s";
            changed.repeats = false;
        });
        list.removeElement(phrase("Delete the transition"));
    }
}

/// The new param has a value, so that whatever sends the event stays right.
void addParamFix(FixList& list, const Transition& written) {
    const std::string& name = list.problem.clue.other;
    const std::vector<Definition::Field>& params = list.checked.definition.params;
    const auto known = std::ranges::find(params, name, &Definition::Field::name);
    const auto isOwn = [&list](const std::string& event) {
        return list.ownDeclaration(DeclarationKind::Event, event) != nullptr;
    };
    if (known == params.end() || written.on.empty() || !std::ranges::all_of(written.on, isOwn)) {
        return;
    }
    Declaration param{.name = name, .value = toJson(known->initialValue())};
    param.setTypeName(typeNameOf(list.checked.definition, *known));
    list.changeChart(phrase("Give the event the param {}", name), [written, param](Chart& chart) {
        for (Declaration& event : chart.editDeclared(DeclarationKind::Event)) {
            if (listensTo(written, event.name) && !hasParam(event, param.name)) {
                event.params.push_back(param);
            }
        }
    });
}

void addSurpriseFixes(FixList& list, const Transition& written) {
    const ChartIndex& index = list.index;
    const Clue::Kind clue = list.problem.clue.kind;
    const StateIndex source = written.from.size() == 1 ? index.resolve(written.from.front()) : noState;
    if (clue == Clue::Kind::OverriddenWildcard) {
        list.changeTransition(phrase("Make it an interrupt"),
                              [](Transition& changed) { changed.first = true; });
    } else if (clue == Clue::Kind::MissingParam) {
        addParamFix(list, written);
    } else if (list.place().key == "push") {
        list.changeTransition(phrase("Remove the push"), [](Transition& changed) { changed.push = false; });
    } else if (list.place().key == "on" && !list.problem.clue.other.empty()) {
        addFailedEventFixes(list, written);
    } else if (source == noState) {
        return;
    } else if (list.place().key == "to" && index.state(source).kind != StateKind::Parallel &&
               index.tree().isInside(index.resolve(written.to.front()), source)) {
        list.changeTransition(phrase("Make it internal"),
                              [](Transition& changed) { changed.internal = true; });
    }
}

void addTidyingFixes(FixList& list, const Transition& written) {
    list.add(phrase("Merge them"), [id = written.id](const ChartIndex& now) {
        std::vector<TransitionMerge> merges = mergesWorthAHint(now);
        std::erase_if(merges, [&id](const TransitionMerge& merge) { return merge.merged.id != id; });
        return withMerges(now, merges);
    });
    list.add(phrase("Tidy the whole chart"),
             [](const ChartIndex& now) { return withMerges(now, tidyingMerges(now)); });
}

} // namespace

void addTransitionFixes(FixList& list) {
    const Transition& written = *list.index.findTransition(list.element().id);
    switch (list.problem.code) {
    case ProblemCode::BadStructure:
        return addContradictionFixes(list, written);
    case ProblemCode::ShadowedTransition:
        return addShadowFixes(list, written);
    case ProblemCode::EventlessLoop:
        return addLoopFixes(list, written);
    case ProblemCode::Surprise:
        return addSurpriseFixes(list, written);
    case ProblemCode::NoFallback:
        return addFallbackFixes(list, written);
    case ProblemCode::Untidy:
        return addTidyingFixes(list, written);
    default:
        return;
    }
}

} // namespace statewick::inline analysis

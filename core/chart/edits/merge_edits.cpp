#include "core/chart/edits/merge_edits.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/edits/competitors.h"
#include "core/chart/edits/placement_edits.h"
#include "core/chart/edits/transition_edits.h"
#include "core/chart/label.h"

#include <algorithm>

namespace statewick::inline charts {
namespace {

std::string fullSpelling(const ChartIndex& index, const std::string& reference) {
    const StateIndex state = index.resolve(reference);
    return state == noState ? reference : index.tree().path(state);
}

/// What merged transitions must have in common.
Transition sharedPartOf(const ChartIndex& index, Transition transition) {
    transition.id.clear();
    transition.from.clear();
    transition.note.clear();
    transition.internal = false;
    for (std::string& target : transition.to) {
        target = fullSpelling(index, target);
    }
    std::ranges::sort(transition.to);
    return transition;
}

std::optional<Error> refuseAsTwin(const ChartIndex& index, const Transition& model, const Transition& other) {
    if (isWildcard(other)) {
        return Error{phrase("a transition from Any cannot be merged; leave it out of the selection")};
    }
    const Transition mine = sharedPartOf(index, model);
    const Transition theirs = sharedPartOf(index, other);
    if (mine.to != theirs.to) {
        return Error{phrase("these transitions lead to different states; select ones with the same target")};
    }
    if (labelText(mine) != labelText(theirs)) {
        return Error{phrase("the labels {} and {} differ; make them the same first", quote(labelText(mine)),
                            quote(labelText(theirs)))};
    }
    if (mine != theirs) {
        return Error{phrase("these transitions have different options; make them the same in the inspector")};
    }
    return std::nullopt;
}

/// `members` are in the order of the list.
Result<Transition> joinedTransition(const ChartIndex& index, const std::vector<const Transition*>& members) {
    Transition merged = *members.front();
    merged.from.clear();
    std::unordered_set<std::string> sources;
    std::vector<std::string> notes;
    std::optional<bool> internal;
    for (const Transition* member : members) {
        if (const std::optional<Error> refusal = refuseAsTwin(index, merged, *member)) {
            return *refusal;
        }
        for (const std::string& source : member->from) {
            if (!sources.insert(fullSpelling(index, source)).second) {
                return Error{phrase("two of these leave {}; delete one of them", quote(source))};
            }
            merged.from.push_back(source);
        }
        if (leadsInward(index, *member)) {
            if (internal.value_or(member->internal) != member->internal) {
                return Error{phrase("only some of these transitions are internal; make them the same first")};
            }
            internal = member->internal;
        }
        if (!member->note.empty() && std::ranges::find(notes, member->note) == notes.end()) {
            notes.push_back(member->note);
        }
    }
    merged.internal = internal.value_or(merged.internal);
    merged.note = join(notes, "\n");
    return merged;
}

/// The place in the list before which the merged transition keeps every source's priority.
Result<int> placeKeepingPriority(const ChartIndex& index, const std::vector<const Transition*>& members) {
    int earliest = 0;
    int latest = static_cast<int>(index.chart().transitions->size());
    const Transition* behind = members.front();
    const Transition* ahead = members.front();
    for (const Transition* member : members) {
        const Competitors competitors = competitorsOf(index, member->id);
        if (competitors.earlier && *competitors.earlier >= earliest) {
            earliest = *competitors.earlier + 1;
            behind = member;
        }
        if (competitors.later && *competitors.later < latest) {
            latest = *competitors.later;
            ahead = member;
        }
    }
    if (earliest > latest) {
        return Error{phrase("merging would change which transition {} or {} tries first; change their "
                            "priorities, or keep them apart",
                            quote(join(ahead->from, ", ")), quote(join(behind->from, ", ")))};
    }
    return std::clamp(index.positionOf(members.front()->id), earliest, latest);
}

} // namespace

std::vector<Id> transitionsLike(const ChartIndex& index, const Id& id) {
    const Transition* model = index.findTransition(id);
    std::vector<Id> alike;
    if (!model || isWildcard(*model)) {
        return alike;
    }
    for (const Shared<Transition>& other : *index.chart().transitions) {
        if (other->on == model->on && other->guard == model->guard && other->after == model->after &&
            !refuseAsTwin(index, *model, *other)) {
            alike.push_back(other->id);
        }
    }
    return alike;
}

Result<Chart> mergeTransitions(const ChartIndex& index, const std::vector<Id>& ids) {
    const std::unordered_set<Id> wanted(ids.begin(), ids.end());
    std::vector<const Transition*> members;
    for (const Shared<Transition>& transition : *index.chart().transitions) {
        if (wanted.contains(transition->id)) {
            members.push_back(&*transition);
        }
    }
    if (members.size() < 2 || !index.findTransition(ids.front())) {
        return Error{
            phrase("there is nothing to merge with; select transitions with the same label and target")};
    }
    Result<Transition> merged = joinedTransition(index, members);
    const Result<int> place = merged ? placeKeepingPriority(index, members) : merged.error();
    if (!place) {
        return place.error();
    }
    merged->id = ids.front();

    Chart chart = index.chart();
    std::vector<Shared<Transition>>& transitions = chart.transitions.edit();
    const auto added = transitions.insert(transitions.begin() + *place, Shared<Transition>(*merged));
    const Shared<Transition> kept = *added;
    std::erase_if(transitions, [&](const Shared<Transition>& transition) {
        return wanted.contains(transition->id) && !transition.sharesWith(kept);
    });
    for (const Transition* member : members) {
        if (member->id != merged->id) {
            chart.layout.erase(member->id);
        }
    }
    forgetRoute(chart.layout, merged->id);
    dropPagePlacements(chart.layout,
                       [&](const Id& transition, const Id&) { return wanted.contains(transition); });
    return chart;
}

Chart splitTransition(const ChartIndex& index, const Id& id) {
    Chart chart = index.chart();
    const Transition* whole = index.findTransition(id);
    if (!whole || whole->from.size() < 2) {
        return chart;
    }
    forgetRoute(chart.layout, id);
    std::vector<Shared<Transition>> parts;
    for (const std::string& source : whole->from) {
        Transition part = *whole;
        part.id = parts.empty() ? id : randomId();
        part.from = {source};
        storePlacement(chart.layout, part.id, placementIn(chart.layout, id));
        parts.emplace_back(std::move(part));
    }
    std::vector<Shared<Transition>>& transitions = chart.transitions.edit();
    const auto place = transitions.erase(transitions.begin() + index.positionOf(id));
    transitions.insert(place, parts.begin(), parts.end());
    return chart;
}

} // namespace statewick::inline charts

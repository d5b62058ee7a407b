#include "core/chart/edits/merge_edits.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/edits/placement_edits.h"
#include "core/chart/edits/precedence.h"
#include "core/chart/edits/transition_cells.h"
#include "core/chart/edits/transition_edits.h"
#include "core/chart/label.h"

#include <algorithm>
#include <set>

namespace statewick::inline charts {
namespace {

std::string fullSpelling(const ChartIndex& index, const std::string& reference) {
    const StateIndex state = index.resolve(reference);
    return state == noState ? reference : index.tree().path(state);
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

std::optional<Error> refuseAsMembers(const ChartIndex& index, const std::vector<int>& positions) {
    const std::vector<Shared<Transition>>& all = *index.chart().transitions;
    std::unordered_set<std::string> sources;
    std::optional<bool> internal;
    for (const int position : positions) {
        const Transition& member = *all[position];
        if (std::optional<Error> refusal = refuseAsTwin(index, *all[positions.front()], member)) {
            return refusal;
        }
        for (const std::string& source : member.from) {
            if (!sources.insert(fullSpelling(index, source)).second) {
                return Error{phrase("two of these leave {}; delete one of them", quote(source))};
            }
        }
        if (internalMatters(index, member) &&
            std::exchange(internal, member.internal) == std::optional(!member.internal)) {
            return Error{phrase("only some of these transitions are internal; make them the same first")};
        }
    }
    if (const Transition& model = *all[positions.front()]; model.isRationed()) {
        return Error{model.once ? phrase("each of these can be taken once, and merged only one of them "
                                         "could; if you want that, add a source to one and delete the others")
                                : phrase("each of these has its own cooldown, and merged they would share "
                                         "one; if you want that, add a source to one and delete the others")};
    }
    const std::vector<int> united = Precedence(index).uniteWherePossible(positions);
    if (const auto apart = std::ranges::mismatch(positions, united).in1; apart != positions.end()) {
        return Error{phrase("merging would change which transition {} or {} tries first; change their "
                            "priorities, or keep them apart",
                            quote(join(all[positions.front()]->from, ", ")),
                            quote(join(all[*apart]->from, ", ")))};
    }
    return std::nullopt;
}

/// A note that only some members have says which sources it is about.
std::string notesOfAll(const ChartIndex& index, const std::vector<int>& positions) {
    std::vector<std::string> notes;
    std::unordered_map<std::string, References> sourcesByNote;
    for (const int position : positions) {
        const Transition& member = *(*index.chart().transitions)[position];
        const auto [entry, isNew] = sourcesByNote.try_emplace(member.note);
        entry->second.insert(entry->second.end(), member.from.begin(), member.from.end());
        if (isNew && !member.note.empty()) {
            notes.push_back(member.note);
        }
    }
    if (sourcesByNote.size() > 1) {
        for (std::string& note : notes) {
            note = phrase("From {}: {}", stateListText(index, sourcesByNote[note]), note);
        }
    }
    return join(notes, "\n");
}

} // namespace

Transition sharedPartOf(const ChartIndex& index, Transition transition) {
    transition.id.clear();
    transition.repeatedId.clear();
    transition.from.clear();
    transition.note.clear();
    transition.internal = false;
    transition.repeats = transition.repeats && !transition.after.empty();
    for (std::string& target : transition.to) {
        target = fullSpelling(index, target);
    }
    std::ranges::sort(transition.to);
    return transition;
}

bool internalMatters(const ChartIndex& index, const Transition& transition) {
    const auto holdsStates = [&index](const std::string& source) {
        const StateIndex state = index.resolve(source);
        return state == noState || !index.tree().isLeaf(state) || !index.state(state).includedChart.empty();
    };
    // Like a pop, a history may stand for a state inside the source.
    return std::ranges::any_of(transition.from, holdsStates) &&
           (mayGoBack(index, transition) || leadsInward(index, transition));
}

TransitionMerge mergeOf(const ChartIndex& index, std::vector<int> positions) {
    const std::vector<Shared<Transition>>& all = *index.chart().transitions;
    Transition merged = *all[positions.front()];
    merged.from.clear();
    for (const int position : positions) {
        const Transition& member = *all[position];
        merged.from.insert(merged.from.end(), member.from.begin(), member.from.end());
        merged.internal = internalMatters(index, member) ? member.internal : merged.internal;
    }
    merged.note = notesOfAll(index, positions);
    return {std::move(positions), std::move(merged)};
}

Chart withMerges(const ChartIndex& index, const std::vector<TransitionMerge>& merges) {
    Chart chart = index.chart();
    if (merges.empty()) {
        return chart;
    }
    std::vector<Shared<Transition>> all = *chart.transitions;
    Precedence precedence(index);
    std::unordered_set<Id> members;
    for (const TransitionMerge& merge : merges) {
        precedence.unite(merge.positions);
        for (const int position : merge.positions) {
            members.insert(all[position]->id);
            if (all[position]->id != merge.merged.id) {
                chart.layout.erase(all[position]->id);
            }
        }
        forgetRoute(chart.layout, merge.merged.id);
        all[merge.positions.front()] = merge.merged;
    }
    dropPagePlacements(chart.layout,
                       [&](const Id& transition, const Id&) { return members.contains(transition); });
    std::vector<Shared<Transition>>& transitions = chart.transitions.edit();
    transitions.clear();
    for (const int position : precedence.newOrder()) {
        transitions.push_back(all[position]);
    }
    return chart;
}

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
    std::set<int> wanted;
    for (const Id& id : ids) {
        wanted.insert(index.positionOf(id));
    }
    const std::vector<int> positions(wanted.upper_bound(-1), wanted.end());
    if (positions.size() < 2 || !index.findTransition(ids.front())) {
        return Error{
            phrase("there is nothing to merge with; select transitions with the same label and target")};
    }
    if (const std::optional<Error> refusal = refuseAsMembers(index, positions)) {
        return *refusal;
    }
    TransitionMerge merge = mergeOf(index, positions);
    merge.merged.id = ids.front();
    merge.merged.repeatedId = index.findTransition(ids.front())->repeatedId;
    return withMerges(index, {merge});
}

Result<Chart> splitTransition(const ChartIndex& index, const Id& id) {
    Chart chart = index.chart();
    const Transition* whole = index.findTransition(id);
    if (!whole || whole->from.size() < 2) {
        return chart;
    }
    if (whole->isRationed()) {
        return Error{whole->once ? phrase("it can be taken once for all its sources, and split it could be "
                                          "once for each; if you want that, take 'once' away first")
                                 : phrase("its sources share one cooldown, and split each would have its "
                                          "own; if you want that, take the cooldown away first")};
    }
    forgetRoute(chart.layout, id);
    std::vector<Shared<Transition>> parts;
    for (const std::string& source : whole->from) {
        Transition part = *whole;
        if (!parts.empty()) {
            part.id = randomId();
            part.repeatedId.clear();
        }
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

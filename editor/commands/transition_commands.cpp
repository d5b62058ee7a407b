#include "core/chart/edits/competitors.h"
#include "core/chart/edits/merge_edits.h"
#include "core/chart/edits/placement_edits.h"
#include "core/chart/edits/tidying.h"
#include "core/chart/edits/transition_cells.h"
#include "editor/commands/command_topics.h"
#include "editor/gestures/creation.h"
#include "editor/gestures/edit_commands.h"
#include "editor/gestures/picking.h"
#include "editor/gestures/selection.h"

#include <algorithm>

namespace statewick {
namespace {

/// Null unless exactly one transition is selected. States may be selected with it.
const Transition* selectedTransition(const Workbench& bench) {
    const std::vector<Id> ids = selectedOf(bench, Element::Kind::Transition);
    return ids.size() == 1 ? bench.index().findTransition(ids.front()) : nullptr;
}

bool canBeSource(const Workbench& bench, StateIndex state) {
    return canBeLeft(bench.index().state(state));
}

bool hasSourcesSelected(const Workbench& bench) {
    const std::vector<Id> states = selectedOf(bench, Element::Kind::State);
    return !states.empty() && std::ranges::all_of(states, [&](const Id& id) {
        const StateIndex state = bench.index().indexOf(id);
        return isShown(bench, state) && canBeSource(bench, state);
    });
}

void connectToNewState(Workbench& bench) {
    const std::vector<Id> sources = selectedOf(bench, Element::Kind::State);
    const NewStateSpot spot = spotForNewState(bench);
    createTransitionAndTarget(
        bench, spot.parent, spot.centre,
        [&](const ChartIndex& index, const Id& target) { return transitionBetween(index, sources, target); });
}

QuickPick::Entry goingBackEntry(Workbench& bench, const std::function<void()>& makePop) {
    const auto pick = [&bench, makePop] {
        makePop();
        const auto pushes = [](const Shared<Transition>& transition) { return transition->push; };
        if (std::ranges::none_of(*bench.document.chart().transitions, pushes)) {
            emit bench.document.done(Workbench::tr(
                "Nothing remembers the way back yet; tick Push on the transition that leads here."));
        }
    };
    return {Workbench::tr("Back to the previous state"), Workbench::tr("Pop: return after a push"), pick};
}

void connectByName(Workbench& bench) {
    const auto connect = [&bench, sources = selectedOf(bench, Element::Kind::State)](const Id& target) {
        createTransition(bench, transitionBetween(bench.index(), sources, target));
    };
    std::vector<QuickPick::Entry> entries = stateEntries(
        bench, [](StateIndex) { return true; }, connect);
    entries.push_back(goingBackEntry(bench, [&bench, sources = selectedOf(bench, Element::Kind::State)] {
        Transition back = transitionBetween(bench.index(), sources, std::nullopt);
        back.pop = true;
        createTransition(bench, back);
    }));
    entries.push_back({Workbench::tr("A new state"), {}, [&bench] { connectToNewState(bench); }});
    pickOnCanvas(bench, Workbench::tr("Connect to"), std::move(entries));
}

bool hasAtMostATarget(const Workbench& bench) {
    return soleSelected(bench, Element::Kind::State) || bench.selectedIds().empty();
}

/// To the selected state, or else to a new one.
void addWildcard(Workbench& bench) {
    const NewStateSpot spot = spotForNewState(bench);
    const std::optional<Id> target = soleSelected(bench, Element::Kind::State);
    if (target && isShown(bench, bench.index().indexOf(*target))) {
        createTransition(bench, wildcardTransition(bench.index(), spot.parent, target));
    } else {
        createWildcardAndTarget(bench, spot.parent, spot.centre);
    }
}

void addStayingTransition(Workbench& bench) {
    createTransition(bench,
                     transitionBetween(bench.index(), selectedOf(bench, Element::Kind::State), std::nullopt));
}

/// Joins the states that are selected with the transition, or else asks for one.
void joinSelectedTransition(Workbench& bench) {
    const Transition& transition = *selectedTransition(bench);
    if (const std::vector<Id> states = selectedOf(bench, Element::Kind::State); !states.empty()) {
        joinTransition(bench, Id(transition.id), states);
        return;
    }
    const ChartIndex& index = bench.index();
    const auto join = [&bench, id = transition.id](const Id& state) { joinTransition(bench, id, {state}); };
    if (isWildcard(transition)) {
        const auto isOffered = [&](StateIndex state) {
            return canBeException(index, transition, state) || isException(index, transition, state);
        };
        pickOnCanvas(bench, Workbench::tr("Make an exception, or end one"),
                     stateEntries(bench, isOffered, join));
        return;
    }
    const std::vector<StateIndex>& sources =
        bench.drawing().connections[index.positionOf(transition.id)].sources;
    const auto isOffered = [&](StateIndex state) {
        return canBeSource(bench, state) && std::ranges::count(sources, state) == 0;
    };
    pickOnCanvas(bench, Workbench::tr("Also leave from"), stateEntries(bench, isOffered, join));
}

void leadBack(Workbench& bench, const Id& id) {
    Transition back = *bench.index().findTransition(id);
    back.to.clear();
    back.pop = true;
    back.internal = false;
    Chart chart = updateTransition(bench.index(), back);
    forgetRoute(chart.layout, id);
    bench.document.apply(Workbench::tr("Change target"), std::move(chart));
}

void pickNewEnd(Workbench& bench, const TransitionEnd& end) {
    const auto isOffered = [&](StateIndex state) {
        return bench.index().state(state).id != end.state && (end.isTarget || canBeSource(bench, state));
    };
    const auto change = [&bench, end](const Id& state) { changeEnd(bench, end, state); };
    std::vector<QuickPick::Entry> entries = stateEntries(bench, isOffered, change);
    // One arm of a fork cannot go back.
    if (const Transition& transition = *bench.index().findTransition(end.transition);
        end.isTarget && !transition.pop && transition.to.size() < 2) {
        entries.push_back(goingBackEntry(bench, [&bench, id = end.transition] { leadBack(bench, id); }));
    }
    pickOnCanvas(bench, end.isTarget ? Workbench::tr("Lead to") : Workbench::tr("Leave from"),
                 std::move(entries));
}

/// Asks first which end, if there are several.
void changeEndByName(Workbench& bench, bool isTarget) {
    const Transition& transition = *selectedTransition(bench);
    std::vector<StateIndex> ends;
    for (const std::string& reference : isTarget ? transition.to : transition.from) {
        if (const StateIndex state = stateDrawnFor(bench.index(), reference);
            state > rootState && !wildcardScope(reference)) {
            ends.push_back(state);
        }
    }
    const auto pickFor = [&bench, id = transition.id, isTarget](const Id& state) {
        pickNewEnd(bench, {id, state, isTarget});
    };
    if (ends.size() < 2) {
        pickFor(ends.empty() ? Id() : bench.index().state(ends.front()).id);
        return;
    }
    const auto isEnd = [&](StateIndex state) { return std::ranges::count(ends, state) > 0; };
    pickOnCanvas(bench, Workbench::tr("Which one is to change?"), stateEntries(bench, isEnd, pickFor));
}

/// Those that are selected; or for just one, all that are like it.
std::vector<Id> transitionsToMerge(const Workbench& bench) {
    const std::vector<Id> selected = selectedOf(bench, Element::Kind::Transition);
    return selected.size() == 1 ? transitionsLike(bench.index(), selected.front()) : selected;
}

void mergeSelected(Workbench& bench) {
    const std::vector<Id> ids = transitionsToMerge(bench);
    if (bench.document.tryApply(Workbench::tr("Merge"), mergeTransitions(bench.index(), ids))) {
        bench.document.select({Element::transition(ids.front())});
    }
}

void splitSelected(Workbench& bench) {
    const Transition whole = *selectedTransition(bench);
    if (!bench.document.tryApply(Workbench::tr("Split"), splitTransition(bench.index(), whole.id))) {
        return;
    }
    const std::size_t first = bench.index().positionOf(whole.id);
    std::vector<Element> parts;
    for (std::size_t part = 0; part < whole.from.size(); ++part) {
        parts.push_back(Element::transition(bench.document.chart().transitions->at(first + part)->id));
    }
    bench.document.select(std::move(parts));
}

QString summaryOfTidying(const std::vector<TransitionMerge>& merges) {
    if (merges.empty()) {
        return Workbench::tr("Nothing to tidy: no transitions can be merged without changing the machine.");
    }
    std::size_t members = 0;
    int wildcards = 0;
    bool hasTimers = false;
    for (const TransitionMerge& merge : merges) {
        members += merge.positions.size();
        wildcards += isWildcard(merge.merged) ? 1 : 0;
        hasTimers = hasTimers || !merge.merged.after.empty();
    }
    QStringList sentences;
    if (members > merges.size()) {
        sentences << Workbench::tr("Merged %1 transitions into %2.").arg(members).arg(merges.size());
    }
    if (wildcards > 0) {
        sentences << (wildcards == 1
                          ? Workbench::tr("Any is now the source of one transition.")
                          : Workbench::tr("Any is now the source of %1 transitions.").arg(wildcards));
    }
    if (hasTimers) {
        sentences << Workbench::tr("Games that were saved earlier may restart the merged timers.");
    }
    return sentences.join(' ');
}

void tidyChart(Workbench& bench) {
    const auto merges = std::make_shared<std::vector<TransitionMerge>>();
    const auto tidy = [merges](const ChartIndex& index) -> Result<Chart> {
        *merges = tidyingMerges(index);
        return withMerges(index, *merges);
    };
    if (!bench.document.edit(Workbench::tr("Tidy"), tidy)) {
        return;
    }
    if (!merges->empty()) {
        std::vector<Element> merged;
        for (const TransitionMerge& merge : *merges) {
            merged.push_back(Element::transition(merge.merged.id));
        }
        bench.document.select(std::move(merged));
        bench.deselectHidden();
    }
    emit bench.document.done(summaryOfTidying(*merges));
}

Command& addPriorityCommand(CommandList& list, const char* id, const QString& text, const char* iconName,
                            std::optional<int> Competitors::*passed) {
    const auto placeToTake = [passed](const Workbench& bench) {
        const Transition* transition = selectedTransition(bench);
        return transition ? competitorsOf(bench.index(), transition->id).*passed : std::nullopt;
    };
    const auto hasCompetitor = [placeToTake](const Workbench& bench) {
        return placeToTake(bench).has_value();
    };
    const auto pass = [placeToTake](Workbench& bench) {
        if (const std::optional<int> place = placeToTake(bench)) {
            bench.document.apply(Workbench::tr("Change priority"),
                                 reorderTransition(bench.index(), selectedTransition(bench)->id, *place));
        }
    };
    return list.addEdit(id, text, hasCompetitor, pass, iconName);
}

CommandList::Condition<const Workbench> selectedTransitionThat(bool (*holds)(const Transition&)) {
    return [holds](const Workbench& bench) {
        const Transition* transition = selectedTransition(bench);
        return transition && holds(*transition);
    };
}

} // namespace

void addTransitionCommands(CommandList& list) {
    list.enterMenu(Command::Menu::Draw);
    list.addEdit("connect", Workbench::tr("Connect To…"), hasSourcesSelected, connectByName, "transition");
    list.addEdit("connect-new", Workbench::tr("Connect to a New State"), hasSourcesSelected,
                 connectToNewState);
    list.addEdit("add-wildcard", Workbench::tr("Add Transition from Any"), hasAtMostATarget, addWildcard);
    list.addEdit("add-stay", Workbench::tr("Add Transition That Stays"), hasSourcesSelected,
                 addStayingTransition, "event");

    list.startSection();
    const auto namesSources = [](const Transition& transition) { return !isWildcard(transition); };
    list.addEdit("add-source", Workbench::tr("Add Source…"), selectedTransitionThat(namesSources),
                 joinSelectedTransition, "add");
    list.addEdit("change-source", Workbench::tr("Change Source…"), selectedTransition,
                 [](Workbench& bench) { changeEndByName(bench, false); });
    list.addEdit("change-target", Workbench::tr("Change Target…"), selectedTransition,
                 [](Workbench& bench) { changeEndByName(bench, true); });
    list.addEdit("toggle-exception", Workbench::tr("Toggle Exception…"), selectedTransitionThat(isWildcard),
                 joinSelectedTransition);

    list.startSection();
    const auto hasTwins = [](const Workbench& bench) { return transitionsToMerge(bench).size() > 1; };
    const auto isMultiFrom = [](const Transition& transition) { return transition.from.size() > 1; };
    list.addEdit("merge", Workbench::tr("Merge Transitions"), hasTwins, mergeSelected).keys = {
        Workbench::tr("Ctrl+J")};
    list.addEdit("split", Workbench::tr("Split Transition"), selectedTransitionThat(isMultiFrom),
                 splitSelected)
        .keys = {Workbench::tr("Ctrl+Shift+J")};
    list.addEdit("tidy", Workbench::tr("Tidy Transitions"), {}, tidyChart, "merge").keys = {
        Workbench::tr("Ctrl+T")};
    addPriorityCommand(list, "try-earlier", Workbench::tr("Try Earlier"), "up", &Competitors::earlier)
        .keys = {Workbench::tr("Ctrl+[")};
    addPriorityCommand(list, "try-later", Workbench::tr("Try Later"), "down", &Competitors::later).keys = {
        Workbench::tr("Ctrl+]")};
}

} // namespace statewick

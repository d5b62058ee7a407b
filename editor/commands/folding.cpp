#include "editor/commands/folding.h"

#include "core/chart/edits/placement_edits.h"
#include "editor/gestures/picking.h"
#include "editor/gestures/selection.h"

#include <algorithm>

namespace statewick {
namespace {

std::vector<Id> selectedPages(const Workbench& bench) {
    std::vector<Id> pages = selectedOf(bench, Element::Kind::State);
    std::erase_if(pages, [&](const Id& id) {
        return !hasPage(*bench.document.index().findState(id)) || id == bench.live.page();
    });
    return pages;
}

std::vector<Id> selectedParents(const Workbench& bench) {
    std::vector<Id> parents = selectedPages(bench);
    std::erase_if(parents,
                  [&](const Id& id) { return bench.document.index().findState(id)->children.empty(); });
    return parents;
}

std::vector<QuickPick::Entry> pagesOnPage(const Workbench& bench,
                                          const std::function<void(const Id&)>& pick) {
    const auto isOffered = [&](StateIndex state) {
        return isShown(bench, state) && hasPage(bench.index().state(state));
    };
    return stateEntries(bench, isOffered, pick);
}

bool isCollapsedIn(const Chart& chart, const Id& state) {
    const Placement* placement = chart.layout.find(state);
    return placement && placement->isCollapsed;
}

/// Sets a flag of the states, or clears it if all have it.
void toggleFlag(Workbench& bench, const std::vector<Id>& states, bool Placement::*flag,
                const QString& setting, const QString& clearing) {
    Chart chart = bench.document.chart();
    const bool sets =
        !std::ranges::all_of(states, [&](const Id& id) { return placementIn(chart.layout, id).*flag; });
    for (const Id& id : states) {
        Placement placement = placementIn(chart.layout, id);
        placement.*flag = sets;
        storePlacement(chart.layout, id, std::move(placement));
    }
    bench.document.apply(sets ? setting : clearing, std::move(chart));
}

void toggleFolds(Workbench& bench, const std::vector<Id>& states) {
    toggleFlag(bench, states, &Placement::isCollapsed, Workbench::tr("Collapse"), Workbench::tr("Expand"));
}

/// A row counts, since all but its event is code.
std::vector<Id> selectedWithCode(const Workbench& bench) {
    std::vector<Id> states = selectedOf(bench, Element::Kind::State);
    std::erase_if(states, [&](const Id& id) {
        const StateShape* card = bench.scene.stateShape(id);
        return !card || (!card->hidesCode && card->header.height == card->titleHeight);
    });
    return states;
}

} // namespace

bool canFold(const Workbench& bench) {
    return !selectedParents(bench).empty();
}

void toggleSelectedFolds(Workbench& bench) {
    toggleFolds(bench, selectedParents(bench));
}

void toggleFold(Workbench& bench, const Id& state) {
    // What is collapsed in an included chart is for its own file to say.
    if (bench.live.includedFile().empty()) {
        toggleFolds(bench, {state});
    } else {
        bench.openPage(state);
    }
}

bool canHideCode(const Workbench& bench) {
    return !selectedWithCode(bench).empty();
}

void toggleSelectedCode(Workbench& bench) {
    toggleFlag(bench, selectedWithCode(bench), &Placement::hidesCode, Workbench::tr("Hide code"),
               Workbench::tr("Show code"));
}

bool hasPage(const State& state) {
    return !state.children.empty() || !state.includedChart.empty();
}

bool canOpenSelectedPage(const Workbench& bench) {
    return bench.live.includedFile().empty() ? selectedPages(bench).size() == 1
                                             : !pagesOnPage(bench, {}).empty();
}

void openSelectedPage(Workbench& bench) {
    if (!bench.live.includedFile().empty()) {
        pickOnCanvas(bench, Workbench::tr("Open as a page"),
                     pagesOnPage(bench, [&bench](const Id& id) { bench.openPage(id); }));
    } else if (canOpenSelectedPage(bench)) {
        bench.openPage(selectedPages(bench).front());
    }
}

void openParentPage(Workbench& bench) {
    const Id page = bench.live.page();
    if (!page.empty()) {
        const ChartIndex& index = bench.index();
        bench.openPage(index.state(index.tree().parent(index.indexOf(page))).id);
        if (bench.live.page() != page) {
            bench.document.select({Element::state(page)});
        }
    }
}

void openPageOf(Workbench& bench, const Id& element) {
    const ChartIndex& index = bench.index();
    const StateTree& tree = index.tree();
    StateIndex holder = noState;
    if (const StateShape* state = bench.scene.stateShape(element); state && state->isHidden) {
        holder = tree.parent(index.indexOf(element));
    } else if (const TransitionShape* shape = bench.scene.transitionShape(element);
               shape && shape->isHidden) {
        const Connection& connection = bench.drawing().connections[index.positionOf(element)];
        holder = connection.isRows() ? tree.parent(connection.sources.front()) : connection.home;
    }
    if (holder == noState) {
        return;
    }
    // No deeper than it has to be, so that as much as can be is seen around it.
    const StateIndex outermost = tree.commonAncestor(holder, bench.drawing().page);
    while (holder != outermost && !isCollapsedIn(index.chart(), index.state(holder).id)) {
        holder = tree.parent(holder);
    }
    bench.live.setPage(Id(index.state(holder).id));
}

} // namespace statewick

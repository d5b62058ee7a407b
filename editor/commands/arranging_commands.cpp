#include "core/chart/edits/placement_edits.h"
#include "core/drawing/edits/align_edits.h"
#include "core/drawing/edits/layout_edits.h"
#include "core/drawing/edits/nesting_edits.h"
#include "core/drawing/edits/resize_edits.h"
#include "core/drawing/label_placing.h"
#include "editor/commands/command_topics.h"
#include "editor/gestures/creation.h"
#include "editor/gestures/picking.h"
#include "editor/gestures/selection.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"

#include <algorithm>

namespace statewick {
namespace {

std::vector<DrawnBox> selectedBoxes(const Workbench& bench) {
    return outermostBoxes(bench.index(), bench.drawing(), bench.selectedIds());
}

CommandList::Condition<const Workbench> hasBoxes(std::size_t least) {
    return [least](const Workbench& bench) { return selectedBoxes(bench).size() >= least; };
}

CommandList::Condition<const Workbench> hasPlacementThat(bool (*holds)(const Placement&)) {
    return [holds](const Workbench& bench) {
        return std::ranges::any_of(bench.document.selection(), [&](const Element& element) {
            const Placement* placement = bench.document.chart().layout.find(element.id);
            return placement && holds(*placement);
        });
    };
}

bool canGroup(const Workbench& bench) {
    const std::vector<Id> states = selectedOf(bench, Element::Kind::State);
    return !states.empty() && std::ranges::all_of(states, [&](const Id& id) {
        return isShown(bench, bench.index().indexOf(id));
    });
}

bool canUngroup(const Workbench& bench) {
    const StateIndex state = bench.index().indexOf(soleSelected(bench, Element::Kind::State).value_or(Id()));
    return isShown(bench, state) && !bench.index().tree().isLeaf(state) &&
           !bench.drawing().states[state].isCollapsed;
}

void ungroupSelected(Workbench& bench) {
    const Id group = bench.document.selection().front().id;
    std::vector<Element> children;
    for (const Shared<State>& child : bench.index().findState(group)->children) {
        children.push_back(Element::state(child->id));
    }
    const auto ungroup = [group](const ChartIndex& index, const Drawing& drawing) {
        return withUngrouped(index, drawing, group);
    };
    if (bench.edit(Workbench::tr("Ungroup"), ungroup)) {
        bench.document.select(std::move(children));
    }
}

void moveSelectionInto(Workbench& bench, const Id& parent) {
    const auto move = [parent, ids = bench.selectedIds()](const ChartIndex& index, const Drawing& drawing) {
        return withMovedInto(index, drawing, ids, index.indexOf(parent));
    };
    if (bench.edit(Workbench::tr("Change parent"), move)) {
        bench.camera.reveal(bench.scene.boxOf(bench.document.selection().back().id));
    }
}

void pickParent(Workbench& bench) {
    const ChartIndex& index = bench.index();
    const std::unordered_set<Id> ids = bench.selectedIds();
    const StateIndex present = holderOf(index, selectedBoxes(bench).front().id);
    const bool movesStates = !selectedOf(bench, Element::Kind::State).empty();
    const auto isOffered = [&](StateIndex state) {
        const StateShape& shape = bench.drawing().states[state];
        return state != present && isShown(bench, state) && !isCarried(index, ids, state) &&
               !shape.isCollapsed && (movesStates ? acceptsChildren(index.state(state)) : shape.isContainer);
    };
    const auto move = [&bench](const Id& parent) { moveSelectionInto(bench, parent); };
    std::vector<QuickPick::Entry> entries = stateEntries(bench, isOffered, move);
    if (present != bench.drawing().page) {
        entries.insert(entries.begin(),
                       {Workbench::tr("The top level"), {}, std::bind_front(move, pageId(bench))});
    }
    pickOnCanvas(bench, Workbench::tr("Move into"), std::move(entries));
}

void addAligning(CommandList& list) {
    const auto align = [&list](const char* id, const QString& text, LayoutAxis axis, AlignedPart part) {
        list.addEdit(id, text, hasBoxes(2), [axis, part](Workbench& bench) {
            bench.document.apply(Workbench::tr("Align"), withAligned(bench.index(), bench.drawing(),
                                                                     bench.selectedIds(), axis, part));
        });
    };
    const auto distribute = [&list](const char* id, const QString& text, LayoutAxis axis) {
        list.addEdit(id, text, hasBoxes(3), [axis](Workbench& bench) {
            bench.document.apply(Workbench::tr("Distribute"),
                                 withDistributed(bench.index(), bench.drawing(), bench.selectedIds(), axis));
        });
    };
    list.enterSubmenu(Workbench::tr("Align"));
    align("align-left", Workbench::tr("Left Edges"), LayoutAxis::X, AlignedPart::Start);
    align("align-centre", Workbench::tr("Centres, in a Column"), LayoutAxis::X, AlignedPart::Middle);
    align("align-right", Workbench::tr("Right Edges"), LayoutAxis::X, AlignedPart::End);
    list.addSeparator();
    align("align-top", Workbench::tr("Top Edges"), LayoutAxis::Y, AlignedPart::Start);
    align("align-middle", Workbench::tr("Centres, in a Row"), LayoutAxis::Y, AlignedPart::Middle);
    align("align-bottom", Workbench::tr("Bottom Edges"), LayoutAxis::Y, AlignedPart::End);
    list.addSeparator();
    distribute("distribute-across", Workbench::tr("Distribute Across"), LayoutAxis::X);
    distribute("distribute-down", Workbench::tr("Distribute Down"), LayoutAxis::Y);
}

void addColouring(CommandList& list) {
    const auto paintWith = [](const char* colour) {
        return [colour](Workbench& bench) {
            bench.document.apply(Workbench::tr("Change colour"),
                                 withColour(bench.document.chart(), bench.selectedIds(), colour));
        };
    };
    const auto hasSelection = [](const Workbench& bench) { return !bench.selectedIds().empty(); };
    list.enterSubmenu(Workbench::tr("Colour"));
    list.addEdit("no-colour", Workbench::tr("No Colour"), hasSelection, paintWith(""));
    for (const NamedColour& colour : namedColours()) {
        list.addEdit(colour.name, colour.title, hasSelection, paintWith(colour.name)).makeIcon =
            [name = colour.name] { return icon("swatch", colourNamed(name)); };
    }
}

void fitSelected(Workbench& bench) {
    bench.document.apply(Workbench::tr("Fit to contents"),
                         withSizesFitted(bench.document.chart(), bench.selectedIds()));
}

void resetSelectedRoutes(Workbench& bench) {
    Chart chart = bench.document.chart();
    for (const Id& transition : selectedOf(bench, Element::Kind::Transition)) {
        forgetRoute(chart.layout, placementIdOf(bench.drawing(), bench.index().positionOf(transition)));
    }
    bench.document.apply(Workbench::tr("Reset route"), std::move(chart));
}

} // namespace

void addArrangingCommands(CommandList& list) {
    list.enterMenu(Command::Menu::Arrange);
    list.addEdit("group", Workbench::tr("Group"), canGroup, createGroup).keys = {Workbench::tr("Ctrl+G")};
    list.addEdit("ungroup", Workbench::tr("Ungroup"), canUngroup, ungroupSelected).keys = {
        Workbench::tr("Ctrl+Shift+G")};
    list.addEdit("move-into", Workbench::tr("Move Into…"), hasBoxes(1), pickParent);

    list.startSection();
    const auto isSized = [](const Placement& placement) {
        return !placement.along && (placement.width || placement.height);
    };
    const auto isRouted = [](const Placement& placement) {
        return placement.along || !placement.bends.empty();
    };
    list.addEdit("fit-contents", Workbench::tr("Fit to Contents"), hasPlacementThat(isSized), fitSelected);
    list.addEdit("reset-route", Workbench::tr("Reset Route"), hasPlacementThat(isRouted),
                 resetSelectedRoutes);
    addAligning(list);
    addColouring(list);
}

} // namespace statewick

#include "editor/commands/selection_moves.h"

#include "core/drawing/edits/layout_edits.h"
#include "editor/commands/command_topics.h"
#include "editor/gestures/picking.h"
#include "editor/gestures/selection.h"
#include "editor/painting/painting.h"

#include <algorithm>

namespace statewick {
namespace {

/// How many steps ahead one step to the side is worth.
constexpr int sidewaysCost = 4;

void selectAndReveal(Workbench& bench, const Element& element, bool extends = false) {
    std::vector<Element> selection = extends ? bench.document.selection() : std::vector<Element>();
    std::erase_if(selection, [&](const Element& other) { return other == element || other.id.empty(); });
    selection.push_back(element);
    bench.document.select(std::move(selection));
    bench.camera.reveal(bench.scene.boxOf(element.id));
}

std::optional<Element> lastSelected(const Workbench& bench) {
    const std::vector<Element>& selection = bench.document.selection();
    return selection.empty() || selection.back().id.empty() ? std::nullopt : std::optional(selection.back());
}

/// The box as it would lie if `direction` pointed right.
Rect facingRight(const Rect& box, Point direction) {
    const Rect level = direction.y == 0 ? box : Rect{box.top, box.left, box.bottom, box.right};
    return direction.x + direction.y > 0 ? level : Rect{-level.right, level.top, -level.left, level.bottom};
}

/// Nothing if `to` is not to the right.
std::optional<int> costOfStepRight(const Rect& from, const Rect& to) {
    if (to.centre().x <= from.right || to.contains(from)) {
        return std::nullopt;
    }
    const int ahead = std::max(to.left - from.right, 0);
    const int aside = std::max({to.top - from.bottom, from.top - to.bottom, 0});
    const int offCentre = std::abs(to.nearestTo(from.centre()).y - from.centre().y);
    return ahead + sidewaysCost * aside + offCentre;
}

template <class Cost>
void selectCheapest(Workbench& bench, const std::vector<ShownElement>& shown, bool extends, Cost costOf) {
    const ShownElement* cheapest = nullptr;
    int least = 0;
    for (const ShownElement& each : shown) {
        if (const std::optional<int> cost = costOf(each.box); cost && (!cheapest || *cost < least)) {
            cheapest = &each;
            least = *cost;
        }
    }
    if (cheapest) {
        selectAndReveal(bench, cheapest->element, extends);
    }
}

} // namespace

void selectNeighbour(Workbench& bench, Point direction, bool extends) {
    const std::vector<ShownElement> shown = shownElements(bench);
    const auto current =
        std::ranges::find(shown, lastSelected(bench).value_or(Element()), &ShownElement::element);
    if (current == shown.end()) {
        const Point middle = toPoint(bench.view.mapToScene(bench.view.viewport()->rect().center()));
        selectCheapest(bench, shown, false,
                       [middle](const Rect& box) { return manhattanDistance(box.centre(), middle); });
        return;
    }
    const Rect from = facingRight(current->box, direction);
    selectCheapest(bench, shown, extends,
                   [&](const Rect& box) { return costOfStepRight(from, facingRight(box, direction)); });
}

void selectParent(Workbench& bench) {
    const std::optional<Element> current = lastSelected(bench);
    if (!current) {
        return;
    }
    StateIndex parent = holderOf(bench.index(), current->id);
    if (current->kind == Element::Kind::Transition) {
        const Connection& connection = bench.drawing().connections[bench.index().positionOf(current->id)];
        parent = connection.sources.empty() ? rootState : connection.sources.front();
    }
    if (isShown(bench, parent)) {
        selectAndReveal(bench, Element::state(bench.index().state(parent).id));
    }
}

void selectInside(Workbench& bench) {
    const ChartIndex& index = bench.index();
    const std::optional<Element> current = lastSelected(bench);
    const StateIndex state = current ? index.indexOf(current->id) : bench.drawing().page;
    if (state == noState) {
        return;
    }
    const std::vector<StateIndex> initial = index.initialStates(state);
    const StateIndex child = initial.empty() ? state + 1 : index.tree().childToward(state, initial.front());
    if (index.tree().isInside(child, state) && isShown(bench, child)) {
        selectAndReveal(bench, Element::state(index.state(child).id));
        return;
    }
    for (const TransitionShape& transition : bench.drawing().transitions) {
        if (current && std::ranges::count(transition.labels, current->id, &LabelShape::card) > 0) {
            selectAndReveal(bench, Element::transition(transition.id));
            return;
        }
    }
}

void pickIntoSelection(Workbench& bench) {
    const std::unordered_set<Id> selected = bench.selectedIds();
    std::vector<QuickPick::Entry> entries;
    for (const ShownElement& shown : shownElements(bench)) {
        const auto toggle = [&bench, element = shown.element] {
            std::vector<Element> selection = bench.document.selection();
            if (std::erase(selection, element) > 0) {
                bench.document.select(std::move(selection));
            } else {
                selectAndReveal(bench, element, true);
            }
        };
        const QString text = describeElement(bench.index(), shown.element);
        const bool isSelected = selected.contains(shown.element.id);
        entries.push_back({isSelected ? Workbench::tr("Take out: %1").arg(text) : text, {}, toggle});
    }
    pickOnCanvas(bench, Workbench::tr("Add to the selection"), std::move(entries));
}

void addSelectingCommands(CommandList& list) {
    const auto hasStates = [](const Workbench& bench) { return bench.index().tree().size() > 1; };
    const auto hasSelection = [](const Workbench& bench) { return !bench.document.selection().empty(); };
    list.enterMenu(Command::Menu::Edit);
    list.add<Workbench>("extend-selection", Workbench::tr("Add to Selection…"), {}, pickIntoSelection,
                        hasStates);
    list.add<Workbench>("select-parent", Workbench::tr("Select Parent"), {}, selectParent, hasSelection);
    list.add<Workbench>("select-inside", Workbench::tr("Select Inside"), {}, selectInside, hasStates);
}

} // namespace statewick

#include "core/chart/edits/state_edits.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/edits/placement_edits.h"
#include "core/chart/references.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace statewick::inline charts {
namespace {

using Siblings = std::vector<Shared<State>>;

Siblings::iterator findSibling(Siblings& siblings, const Id& id) {
    return std::ranges::find(siblings, id, [](const Shared<State>& state) -> const Id& { return state->id; });
}

/// Whether entering `owner` leads, through initial states, to `state`.
bool startsIn(const ChartIndex& index, StateIndex owner, StateIndex state) {
    const auto leadsOn = [&](StateIndex next) { return next == state || startsIn(index, next, state); };
    return std::ranges::any_of(index.initialStates(owner), leadsOn);
}

int depthOf(const StateTree& tree, StateIndex state) {
    return state == rootState ? 0 : 1 + depthOf(tree, tree.parent(state));
}

int heightOf(const State& state) {
    int tallest = 0;
    for (const Shared<State>& child : state.children) {
        tallest = std::max(tallest, heightOf(*child));
    }
    return 1 + tallest;
}

std::optional<Error> refuseAsName(const std::string& name) {
    if (trimmed(name).empty()) {
        return Error{phrase("a state needs a name; type one")};
    }
    if (name.find_first_of("/*") != std::string::npos) {
        return Error{phrase("a state's name cannot hold / or *; leave them out")};
    }
    return std::nullopt;
}

void liftNotesIfEmptied(Chart& chart, const ChartIndex& index, StateIndex state) {
    if (state > rootState && editState(chart, index, state).children.empty()) {
        liftNotes(chart.layout, index.state(state).id, index.state(index.tree().parent(state)).id);
    }
}

/// Drops the notes that lay in removed states, and the bends of lines that led to them.
Chart withoutLeftovers(const ChartIndex& before, Chart chart) {
    const ChartIndex now(chart);
    for (const Id& note : chart.layout.noteIds()) {
        const Id& parent = chart.layout.find(note)->noteParent;
        if (before.findState(parent) && !now.findState(parent)) {
            chart.layout.erase(note);
        }
    }
    for (const Shared<Transition>& transition : *chart.transitions) {
        dropStrayBends(chart.layout, now, *transition);
    }
    dropPagePlacements(chart.layout, [&](const Id& transition, const Id& page) {
        return before.findTransition(transition) && before.findState(page) &&
               !(now.findTransition(transition) && now.findState(page));
    });
    return chart;
}

} // namespace

State& editState(Chart& chart, const ChartIndex& index, StateIndex state) {
    if (state == rootState) {
        return chart.root.edit();
    }
    Siblings& siblings = editState(chart, index, index.tree().parent(state)).children;
    return findSibling(siblings, index.state(state).id)->edit();
}

std::optional<Error> refuseAsChild(const ChartIndex& index, StateIndex parent, const State& child) {
    if (parent == noState) {
        return Error{phrase("that state is no longer in the chart")};
    }
    const State& holder = index.state(parent);
    if (holder.kind != StateKind::Ordinary && holder.kind != StateKind::Parallel) {
        return Error{phrase("{} is a {} state, which cannot hold others; change its kind first",
                            quote(holder.name), wordFor(holder.kind))};
    }
    if (!holder.includedChart.empty()) {
        return Error{phrase("{} takes its states from {}; edit that chart", quote(holder.name),
                            quote(holder.includedChart))};
    }
    if (depthOf(index.tree(), parent) + heightOf(child) > bounds::nesting) {
        return Error{phrase("states would nest past the limit of {} levels", bounds::nesting)};
    }
    return std::nullopt;
}

Chart newChart(std::string name) {
    Chart chart;
    chart.id = randomId();
    chart.name = std::move(name);
    return chart;
}

std::string freeStateName(const ChartIndex& index, const Id& parent, const std::string& wanted) {
    const StateIndex holder = std::max(index.indexOf(parent), rootState);
    // A copy of "Wave 2" is "Wave 3".
    const std::size_t space = wanted.find_last_not_of("0123456789");
    const bool isNumbered = space != std::string::npos && space + 1 < wanted.size() && wanted[space] == ' ';
    const std::string stem = isNumbered ? wanted.substr(0, space) : wanted;
    std::string name = wanted;
    for (int number = 2; index.tree().atPath(name, holder) != noState; ++number) {
        name = fmt::format("{} {}", stem, number);
    }
    return name;
}

Result<Chart> addState(const ChartIndex& index, const Id& parent, State state) {
    const StateIndex holder = index.indexOf(parent);
    for (const auto& refusal : {refuseAsChild(index, holder, state), refuseAsName(state.name)}) {
        if (refusal) {
            return *refusal;
        }
    }
    if (index.tree().size() > bounds::states) {
        return Error{phrase("the chart is at the limit of 100,000 states; split it up")};
    }
    state.name = freeStateName(index, parent, state.name);
    Chart chart = index.chart();
    editState(chart, index, holder).children.emplace_back(std::move(state));
    return withReferencesKept(index, chart);
}

Result<Chart> renameState(const ChartIndex& index, const Id& id, const std::string& name) {
    const StateIndex state = index.indexOf(id);
    if (state <= rootState || index.state(state).name == name) {
        return index.chart();
    }
    if (const std::optional<Error> refusal = refuseAsName(name)) {
        return *refusal;
    }
    if (index.tree().atPath(name, index.tree().parent(state)) != noState) {
        return Error{phrase("there is already a state called {} here; choose another name", quote(name))};
    }
    Chart chart = index.chart();
    editState(chart, index, state).name = name;
    return withReferencesKept(index, chart);
}

Result<Chart> moveState(const ChartIndex& index, const Id& id, const Id& parent) {
    const StateIndex state = index.indexOf(id);
    const StateIndex holder = index.indexOf(parent);
    if (state <= rootState || index.tree().parent(state) == holder) {
        return index.chart();
    }
    if (index.tree().isAtOrInside(holder, state)) {
        return Error{phrase("a state cannot go inside itself")};
    }
    State moved = index.state(state);
    if (const std::optional<Error> refusal = refuseAsChild(index, holder, moved)) {
        return *refusal;
    }
    moved.name = freeStateName(index, parent, moved.name);
    Chart chart = index.chart();
    Siblings& siblings = editState(chart, index, index.tree().parent(state)).children;
    siblings.erase(findSibling(siblings, id));
    liftNotesIfEmptied(chart, index, index.tree().parent(state));
    editState(chart, index, holder).children.emplace_back(std::move(moved));
    chart = withReferencesKept(index, chart);

    // A state that was the start by being first stays the start when it is nested further in.
    const StateIndex oldParent = index.tree().parent(state);
    if (index.initialStates(oldParent) == std::vector{state} && index.tree().isInside(holder, oldParent)) {
        const ChartIndex now(chart);
        const StateIndex owner = now.indexOf(index.state(oldParent).id);
        if (!startsIn(now, owner, now.indexOf(id))) {
            editState(chart, now, owner).initial = {now.tree().path(now.indexOf(id))};
        }
    }
    return chart;
}

Chart reorderState(const ChartIndex& index, const Id& id, int position) {
    const StateIndex state = index.indexOf(id);
    Chart chart = index.chart();
    if (state <= rootState) {
        return chart;
    }
    const StateIndex parent = index.tree().parent(state);
    State& holder = editState(chart, index, parent);
    const auto oldPlace = findSibling(holder.children, id);
    const Shared<State> moved = *oldPlace;
    holder.children.erase(oldPlace);
    const int last = static_cast<int>(holder.children.size());
    holder.children.insert(holder.children.begin() + std::clamp(position, 0, last), moved);

    // The first child is the initial state by default, and a new order must not steal that.
    const std::vector<StateIndex> initial = index.initialStates(parent);
    if (holder.initial.empty() && !initial.empty() &&
        holder.children.front()->id != index.state(initial[0]).id) {
        holder.initial = {index.tree().path(initial[0])};
    }
    return chart;
}

Chart updateState(const ChartIndex& index, const State& changed) {
    Chart chart = index.chart();
    if (const StateIndex found = index.indexOf(changed.id); found != noState) {
        State& state = editState(chart, index, found);
        state = changed;
        state.name = index.state(found).name;
        state.children = index.state(found).children;
    }
    return chart;
}

Chart setStateKind(const ChartIndex& index, const Id& id, StateKind kind) {
    const State* found = index.findState(id);
    if (!found || found->kind == kind) {
        return index.chart();
    }
    State state = *found;
    state.kind = kind;
    state.outcome.reset();
    state.rests = state.rests && kind <= StateKind::Parallel;
    if (!isHistory(kind)) {
        state.historyDefault.clear();
    }
    if (kind == StateKind::Parallel) {
        state.initial.clear();
    }
    Chart chart = updateState(index, state);

    // The first child that is no history is the start by default, and a former history must not steal that.
    const StateIndex changed = index.indexOf(id);
    if (changed > rootState && isHistory(found->kind) && !isHistory(kind)) {
        const StateIndex parent = index.tree().parent(changed);
        const std::vector<StateIndex> start = index.initialStates(parent);
        if (index.state(parent).initial.empty() && !start.empty() && changed < start.front()) {
            editState(chart, index, parent).initial = {index.tree().path(start.front())};
        }
    }
    return chart;
}

Chart withStateResting(const ChartIndex& index, const Id& id) {
    const StateIndex state = index.indexOf(id);
    Chart chart = index.chart();
    if (state > rootState && index.state(state).kind <= StateKind::Parallel) {
        editState(chart, index, state).rests = true;
    }
    return chart;
}

Chart makeInitial(const ChartIndex& index, const Id& id) {
    const StateIndex state = index.indexOf(id);
    Chart chart = index.chart();
    if (state > rootState) {
        editState(chart, index, index.tree().parent(state)).initial = {index.tree().path(state)};
    }
    return chart;
}

Chart removeElements(const ChartIndex& index, const std::vector<Id>& ids) {
    const std::unordered_set<Id> doomed(ids.begin(), ids.end());
    const auto isDoomed = [&](const auto& element) { return doomed.contains(element->id); };
    const StateTree& tree = index.tree();
    Chart chart = index.chart();
    std::unordered_set<StateIndex> parents;
    for (StateIndex state = 1; state < tree.size();) {
        if (!isDoomed(&index.state(state))) {
            ++state;
            continue;
        }
        parents.insert(tree.parent(state));
        for (const StateIndex end = tree.end(state); state < end; ++state) {
            chart.layout.erase(index.state(state).id);
        }
    }
    for (const StateIndex parent : parents) {
        std::erase_if(editState(chart, index, parent).children, isDoomed);
        liftNotesIfEmptied(chart, index, parent);
    }
    if (std::ranges::any_of(*chart.transitions, isDoomed)) {
        std::erase_if(chart.transitions.edit(), isDoomed);
    }
    for (const Id& id : ids) {
        chart.layout.erase(id);
    }
    return withoutLeftovers(index, withReferencesKept(index, chart));
}

} // namespace statewick::inline charts

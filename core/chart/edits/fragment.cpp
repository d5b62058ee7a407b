#include "core/chart/edits/fragment.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/edits/declaration_edits.h"
#include "core/chart/edits/placement_edits.h"
#include "core/chart/edits/state_edits.h"
#include "core/chart/placeholders.h"
#include "core/chart/references.h"
#include "core/chart/rewrite.h"
#include "core/expr/expression_typer.h"
#include "core/expr/mentions.h"
#include "core/runtime/definition/definition.h"

#include <algorithm>

namespace statewick::inline charts {
namespace {

/// The names that a chart's code, triggers, types and translated texts use.
struct UsedNames {
    std::unordered_set<std::string> declarations;
    std::unordered_set<std::string> events;

    UsedNames(const Chart& chart, OtherCharts others) {
        const ElapsedTakes elapsed = whatElapsedTakes(chart, others);
        const auto noteEvent = [this](const std::string& event) { return *events.insert(event).first; };
        const auto noteCode = [this, elapsed](const std::string& code, CodeKind kind) {
            for (const Mention& mention : findMentions(code, kind, elapsed)) {
                if (mention.kind == Mention::Kind::Event || mention.kind == Mention::Kind::Declaration) {
                    (mention.kind == Mention::Kind::Event ? events : declarations).insert(mention.name);
                }
            }
            return code;
        };
        rewritten(chart, {.event = noteEvent, .code = noteCode});
        for (const DeclarationKind kind : declarationKinds) {
            for (const Declaration& declaration : chart.declared(kind)) {
                declarations.insert(declaration.enumName);
                declarations.insert(declaration.changes.begin(), declaration.changes.end());
                for (const Declaration& param : declaration.params) {
                    declarations.insert(param.enumName);
                }
            }
        }
        for (Placeholder& placeholder : findPlaceholders(chart, others)) {
            declarations.insert(std::move(placeholder.name));
        }
    }

    bool has(DeclarationKind kind, const std::string& name) const {
        const auto covers = [&name](const std::string& pattern) { return coversEvent(pattern, name); };
        return kind == DeclarationKind::Event ? std::ranges::any_of(events, covers)
                                              : declarations.contains(name);
    }
};

/// What leaves any state of the chart, or no state that is known, belongs to the chart and not to a part of
/// it.
void dropChartWideTransitions(Chart& fragment, const ChartIndex& states) {
    std::erase_if(fragment.transitions.edit(), [&](const Shared<Transition>& transition) {
        return std::ranges::none_of(transition->from, [&](const std::string& source) {
            return states.resolveSource(source) > rootState || states.includerOf(source) != noState;
        });
    });
}

/// A fragment as it goes beside other states, which its wildcards must not reach.
Chart asPart(Chart fragment) {
    const ChartIndex whole(fragment);
    dropChartWideTransitions(fragment, whole);
    if (fragment.transitions != whole.chart().transitions) {
        keepUsedDeclarations(fragment);
    }
    return fragment;
}

/// For each old id, the new one.
using RenewedIds = std::unordered_map<Id, Id>;

template <class Identified>
void renewId(Identified& element, RenewedIds& renewed) {
    element.id = renewed[element.id] = randomId();
    element.repeatedId.clear();
}

void renewStateIds(State& parent, RenewedIds& renewed) {
    for (Shared<State>& child : parent.children) {
        renewId(child.edit(), renewed);
        // Or the states that it includes would have the ids of the original's.
        child.edit().keepsIds = false;
        renewStateIds(child.edit(), renewed);
    }
}

/// Also drops the placements of whatever the chart does not have. A note whose parent it lacks goes to the
/// top level.
Chart withNewIds(Chart chart) {
    RenewedIds renewed;
    renewStateIds(chart.root.edit(), renewed);
    for (Shared<Transition>& transition : chart.transitions.edit()) {
        renewId(transition.edit(), renewed);
    }
    for (const Id& note : chart.layout.noteIds()) {
        renewed.emplace(note, randomId());
    }
    const auto newIdOf = [&renewed](const Id& old) { return renewed.contains(old) ? renewed.at(old) : Id(); };
    const Placements oldLayout = std::exchange(chart.layout, {});
    for (const auto& [oldId, newId] : renewed) {
        Placement placement = placementIn(oldLayout, oldId);
        placement.noteParent = newIdOf(placement.noteParent);
        for (Bend& bend : placement.bends) {
            bend.state = newIdOf(bend.state);
        }
        std::erase_if(placement.bends, [](const Bend& bend) { return bend.state.empty(); });
        storePlacement(chart.layout, newId, std::move(placement));
    }
    return chart;
}

/// The same tree, with no code and no references for a rewrite to touch.
State outlineOf(const State& state) {
    State outline;
    outline.id = state.id;
    outline.name = state.name;
    outline.kind = state.kind;
    outline.includedChart = state.includedChart;
    for (const Shared<State>& child : state.children) {
        outline.children.emplace_back(outlineOf(*child));
    }
    return outline;
}

/// Gives each state with an id in `ids` the contents that it has in `source`. It keeps its name.
State withContents(State state, const std::unordered_set<Id>& ids, const ChartIndex& source) {
    if (ids.contains(state.id)) {
        State filled = *source.findState(state.id);
        filled.name = state.name;
        return filled;
    }
    for (Shared<State>& child : state.children) {
        if (State changed = withContents(*child, ids, source); changed != *child) {
            child = std::move(changed);
        }
    }
    return state;
}

void addDeclarationsOf(const Chart& fragment, Chart& chart) {
    for (const DeclarationKind kind : declarationKinds) {
        for (Declaration declaration : fragment.declared(kind)) {
            declaration.id = kind == DeclarationKind::Variable ? randomId() : Id();
            declaration.repeatedId.clear();
            for (Declaration& param : declaration.params) {
                param.id.clear();
            }
            chart.editDeclared(kind).push_back(std::move(declaration));
        }
    }
}

/// A built-in word cannot be renamed, as a declaration that clashes can.
std::optional<Error> refuseHiddenBuiltIns(const Chart& host, const Chart& fragment) {
    for (const BuiltIn& builtIn : builtInFunctions()) {
        const std::string name(builtIn.name);
        if (declaresName(host, DeclarationKind::Host, name) &&
            !declaresName(fragment, DeclarationKind::Host, name) && hidesBuiltInOf(fragment, name)) {
            return Error{
                phrase("the copy uses the built-in {}, and this chart declares its own; rename that first",
                       quote(name))};
        }
    }
    return std::nullopt;
}

} // namespace

void keepUsedDeclarations(Chart& fragment, OtherCharts others) {
    const Chart whole = fragment;
    fragment.declarations = {};
    // Declarations use each other, so this repeats until nothing more is needed.
    for (bool hasGrown = true; hasGrown;) {
        const Chart before = fragment;
        const UsedNames used(fragment, others);
        for (const DeclarationKind kind : declarationKinds) {
            std::vector<Declaration>& kept = fragment.editDeclared(kind) = whole.declared(kind);
            std::erase_if(kept,
                          [&](const Declaration& declaration) { return !used.has(kind, declaration.name); });
        }
        hasGrown = fragment.declarations != before.declarations;
    }
}

Chart excerptOf(const ChartIndex& index, const std::unordered_set<Id>& ids) {
    Chart fragment;
    fragment.declarations = index.chart().declarations;
    fragment.layout = index.chart().layout;
    std::unordered_set<std::string> names;
    std::vector<bool> isLeftOut(index.tree().size(), true);
    for (StateIndex state = 1; state < index.tree().size(); ++state) {
        if (ids.contains(index.state(state).id)) {
            State copy = index.state(state);
            for (int number = 2; !names.insert(copy.name).second; ++number) {
                copy.name = index.state(state).name + ' ' + std::to_string(number);
            }
            fragment.root.edit().children.emplace_back(std::move(copy));
            std::fill(isLeftOut.begin() + state, isLeftOut.begin() + index.tree().end(state), false);
            state = index.tree().end(state) - 1;
        }
    }
    // These would go anyway, but slowly on a large chart.
    const auto staysBehind = [&](const std::string& source) {
        const StateIndex state = index.resolveSource(source);
        return state > rootState && isLeftOut[state];
    };
    for (const Shared<Transition>& transition : *index.chart().transitions) {
        if (!std::ranges::all_of(transition->from, staysBehind)) {
            fragment.transitions.edit().push_back(transition);
        }
    }
    fragment = withReferencesKept(index, fragment);
    const ChartIndex copied(fragment);
    dropChartWideTransitions(fragment, copied);
    for (const Id& note : fragment.layout.noteIds()) {
        const bool liesInCopy = copied.indexOf(fragment.layout.find(note)->noteParent) > rootState;
        if (!liesInCopy && !ids.contains(note)) {
            fragment.layout.erase(note);
        }
    }
    keepUsedDeclarations(fragment);
    return fragment;
}

Chart fragmentOf(const ChartIndex& index, const std::unordered_set<Id>& ids) {
    Chart fragment = excerptOf(index, ids);
    const Chart& chart = index.chart();
    const auto isCopied = [&ids](const Shared<State>& state) { return ids.contains(state->id); };
    if (!chart.root->children.empty() && std::ranges::all_of(chart.root->children, isCopied)) {
        fragment.root = chart.root;
        fragment.transitions = chart.transitions;
        fragment.declarations = chart.declarations;
        keepUsedDeclarations(fragment);
    }
    return withNewIds(std::move(fragment));
}

Result<Pasted> withFragment(const ChartIndex& index, const Id& parent, const Chart& fragment,
                            const Chart& lent) {
    if (const std::optional<Error> refusal =
            refuseHiddenBuiltIns(withDeclarationsOf(index.chart(), lent), fragment)) {
        return *refusal;
    }
    const bool isEmpty = index.tree().isLeaf(rootState);
    const ChartIndex copy(withNewIds(isEmpty ? fragment : asPart(fragment)));
    // The chart and the copy spell references from different roots, so each is rewritten without the other's.
    Pasted pasted{index.chart()};
    for (const Shared<State>& state : copy.chart().root->children) {
        const Result<Chart> grown = addState(ChartIndex(pasted.chart), parent, outlineOf(*state));
        if (!grown) {
            return grown.error();
        }
        pasted.chart = *grown;
        pasted.states.push_back(state->id);
    }
    const std::unordered_set<Id> ids(pasted.states.begin(), pasted.states.end());
    Chart moved = copy.chart();
    moved.root = withContents(outlineOf(*pasted.chart.root), ids, copy);
    AdaptedFragment adapted =
        adaptedTo(withDeclarationsOf(pasted.chart, lent),
                  ChartIndex(withLostStatesFound(withReferencesKept(copy, moved), index)));
    pasted.renamed = std::move(adapted.renamed);
    const ChartIndex settled(std::move(adapted.fragment));

    Chart& chart = pasted.chart;
    chart.root = withContents(*chart.root, ids, settled);
    if (isEmpty && fragment.root->kind == StateKind::Parallel) {
        chart.root.edit().kind = StateKind::Parallel;
    }
    if (isEmpty && chart.root->kind == fragment.root->kind && !fragment.root->initial.empty()) {
        chart.root.edit().initial = fragment.root->initial;
    }
    std::ranges::copy(*settled.chart().transitions, std::back_inserter(chart.transitions.edit()));
    addDeclarationsOf(settled.chart(), chart);
    for (const Id& id : copy.chart().layout.ids()) {
        Placement placement = *copy.chart().layout.find(id);
        if (placement.noteText && placement.noteParent.empty()) {
            placement.noteParent = parent;
            pasted.notes.push_back(id);
        }
        chart.layout.set(id, std::move(placement));
    }
    return pasted;
}

} // namespace statewick::inline charts

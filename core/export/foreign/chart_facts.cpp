#include "core/export/foreign/chart_facts.h"

#include "core/chart/declaration_json.h"
#include "core/chart/label.h"

#include <algorithm>

namespace statewick::foreign {
namespace {

using TriggerKind = Definition::Trigger::Kind;

Transition asWritten(const Definition& definition, const Definition::Transition& transition) {
    const auto textOf = [](const SharedCode& code) { return code ? code->text : std::string(); };
    Transition written;
    for (const Definition::Trigger& trigger : transition.triggers) {
        const bool isOwnDone = trigger.kind == TriggerKind::Done && trigger.doneState == transition.source;
        written.on.push_back(isOwnDone ? std::string(ownDoneEventName) : definition.describe(trigger));
    }
    written.after = textOf(transition.after);
    written.guard = textOf(transition.guard);
    written.action = textOf(transition.action);
    return written;
}

Declaration declarationOf(const Definition::Field& field) {
    const auto json = [](const std::optional<Value>& value) {
        return value ? std::optional(toJson(*value)) : std::nullopt;
    };
    return {field.name, {}, field.type, json(field.value), json(field.min), json(field.max)};
}

Declaration declarationOf(const Definition::Constant& constant) {
    Json::Array values;
    for (const Value& value : constant.values) {
        values.push_back(toJson(value));
    }
    return {constant.name, {}, constant.type, constant.isList ? Json(values) : values.front()};
}

Declaration withParams(Declaration declaration, const std::vector<Definition::Field>& params) {
    for (const Definition::Field& param : params) {
        declaration.params.push_back(declarationOf(param));
    }
    return declaration;
}

Declaration declarationOf(const Definition::Event& event) {
    return withParams({.name = event.name, .isPrivate = event.isPrivate}, event.params);
}

Declaration declarationOf(const Definition::HostFunction& function) {
    Declaration declaration = function.result ? declarationOf(*function.result) : Declaration();
    declaration.name = function.name;
    return withParams(std::move(declaration), function.params);
}

Declaration declarationOf(const Definition::NamedCode& named) {
    return {.name = named.name, .code = named.code ? named.code->text : std::string()};
}

template <class Declared>
void addDeclarations(Json::Object& members, DeclarationKind kind, const std::vector<Declared>& list) {
    Json::Array items;
    for (const Declared& each : list) {
        items.push_back(toJson(declarationOf(each), kind));
    }
    if (!items.empty()) {
        members.push_back({std::string(wordFor(kind)), std::move(items)});
    }
}

} // namespace

TransitionsBySource transitionsBySource(const Definition& definition) {
    TransitionsBySource lists(definition.states.size());
    for (const Definition::Transition& transition : definition.transitions) {
        lists[transition.source].push_back(&transition);
    }
    return lists;
}

bool coversTrigger(const Definition::Trigger& wide, const Definition::Trigger& narrow) {
    switch (wide.kind) {
    case TriggerKind::Any:
        return narrow.kind != TriggerKind::Tick;
    case TriggerKind::Named:
        return (narrow.kind == TriggerKind::Named && coversEvent(wide.name, narrow.name)) ||
               (narrow.kind == TriggerKind::Done && coversEvent(wide.name, doneEventPrefix));
    default:
        return wide.kind == narrow.kind && wide.doneState == narrow.doneState;
    }
}

bool listensTo(const Definition::Transition& transition, const Definition::Trigger& event) {
    return std::ranges::any_of(transition.triggers,
                               [&](const Definition::Trigger& each) { return coversTrigger(each, event); });
}

bool competeForAnEvent(const Definition::Transition& one, const Definition::Transition& other) {
    const auto takesOneOf = [](const Definition::Transition& wide, const Definition::Transition& narrow) {
        return std::ranges::any_of(narrow.triggers,
                                   [&](const Definition::Trigger& each) { return listensTo(wide, each); });
    };
    return (one.isEventless() && other.isEventless()) || takesOneOf(one, other) || takesOneOf(other, one);
}

bool canFinish(const Definition& definition, StateIndex state) {
    const std::vector<StateIndex> children = definition.tree.children(state);
    if (definition.isParallel(state)) {
        return std::ranges::all_of(children, [&](StateIndex child) {
            return !definition.isRegion(child) || canFinish(definition, child);
        });
    }
    return std::ranges::any_of(
        children, [&](StateIndex child) { return definition.kindOf(child) == StateKind::Final; });
}

std::vector<Definition::Trigger> everyKnownEvent(const Definition& definition) {
    std::vector<Definition::Trigger> events;
    events.reserve(definition.events.size());
    for (const Definition::Event& event : definition.events) {
        events.push_back({TriggerKind::Named, event.name});
    }
    for (StateIndex state = rootState + 1; state < definition.tree.size(); ++state) {
        if (canFinish(definition, state)) {
            events.push_back({TriggerKind::Done, {}, state});
        }
    }
    return events;
}

std::vector<StateIndex> writtenChildren(const Definition& definition, StateIndex state) {
    std::vector<StateIndex> children = definition.tree.children(state);
    std::erase_if(children, [&](StateIndex child) {
        return state == rootState && isHistory(definition.kindOf(child));
    });
    return children;
}

bool isTopLevelFinal(const Definition& definition, StateIndex state) {
    return definition.kindOf(state) == StateKind::Final && definition.tree.parent(state) == rootState;
}

bool startsAsItsChildrenDo(const Definition& definition, StateIndex state) {
    const StateTree& tree = definition.tree;
    for (const StateIndex target : definition.states[state].initial) {
        for (StateIndex inner = target; inner != state; inner = tree.parent(inner)) {
            const StateIndex parent = tree.parent(inner);
            const std::vector<StateIndex>& own = definition.states[parent].initial;
            const bool follows = definition.isParallel(parent)
                                     ? definition.isRegion(inner) && (parent == state || own.empty())
                                     : parent == state || own == std::vector{inner};
            if (!follows) {
                return false;
            }
        }
    }
    return true;
}

StateIndex initialChild(const Definition& definition, StateIndex state) {
    return definition.tree.childToward(state, definition.states[state].initial.front());
}

bool returnsToHistoryFromWithin(const Definition& definition, const Definition::Transition& transition) {
    const StateTree& tree = definition.tree;
    if (transition.source == rootState) {
        return false;
    }
    const bool mayStay = (transition.internal || transition.wildcard) && !tree.isLeaf(transition.source);
    const StateIndex innermostDomain = mayStay ? transition.source : tree.parent(transition.source);
    return std::ranges::any_of(transition.targets, [&](StateIndex target) {
        const StateIndex owner = tree.parent(target);
        if (!isHistory(definition.kindOf(target)) || !tree.isInside(innermostDomain, owner)) {
            return false;
        }
        return definition.kindOf(target) == StateKind::DeepHistory ||
               std::ranges::any_of(definition.states[target].initial,
                                   [&](StateIndex fallback) { return tree.parent(fallback) != owner; });
    });
}

std::string labelOf(const Definition& definition, const Definition::Transition& transition) {
    std::string label = labelText(asWritten(definition, transition));
    if (!transition.isEventless()) {
        return label;
    }
    return label.empty() ? "always" : "always " + label;
}

std::string triggerTextOf(const Definition& definition, const Definition::Transition& transition) {
    return transition.isEventless() ? "always" : labelParts(asWritten(definition, transition)).trigger;
}

Json::Object declarationsOf(const Definition& definition) {
    Json::Object members{{"name", definition.name}};
    if (definition.pacing != Pacing::Immediate) {
        members.push_back({"pacing", wordFor(definition.pacing)});
    }
    if (definition.tickEvery > 0) {
        members.push_back({"tickEvery", definition.tickEvery});
    }
    if (definition.openEvents) {
        members.push_back({"openEvents", true});
    }
    addDeclarations(members, DeclarationKind::Variable, definition.variables);
    addDeclarations(members, DeclarationKind::Constant, definition.constants);
    addDeclarations(members, DeclarationKind::Event, definition.events);
    addDeclarations(members, DeclarationKind::Host, definition.host);
    addDeclarations(members, DeclarationKind::Guard, definition.guards);
    addDeclarations(members, DeclarationKind::Action, definition.actions);
    return members;
}

} // namespace statewick::foreign

#include "core/export/foreign/chart_facts.h"

#include "core/chart/label.h"
#include "core/compile/translated_text.h"
#include "core/runtime/machine/text_template.h"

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
    written.repeats = transition.repeats;
    written.guard = textOf(transition.guard);
    written.action = textOf(transition.action);
    return written;
}

/// Nothing if no variable or constant has the name. A list gives an Absent node.
std::optional<Node> nodeNamed(const Definition& definition, const std::string& name) {
    const auto variable = std::ranges::find(definition.variables, name, &Definition::Field::name);
    if (variable != definition.variables.end()) {
        return Node{Op::Variable, variable->type,
                    static_cast<std::int32_t>(variable - definition.variables.begin())};
    }
    const auto constant = std::ranges::find(definition.constants, name, &Definition::Constant::name);
    if (constant == definition.constants.end()) {
        return std::nullopt;
    }
    return Node{constant->isList ? Op::Absent : Op::Constant, constant->type,
                static_cast<std::int32_t>(constant - definition.constants.begin())};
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
    if (isTaskOutcome(wide) || isTaskOutcome(narrow)) {
        return wide.kind == narrow.kind && wide.doneState == narrow.doneState;
    }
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

bool isTaskOutcome(const Definition::Trigger& trigger) {
    return trigger.kind == TriggerKind::Failed ||
           (trigger.kind == TriggerKind::Done && trigger.name == ownDoneEventName);
}

bool hasTasks(const Definition& definition) {
    return std::ranges::any_of(definition.states,
                               [](const Definition::State& state) { return state.task != nullptr; });
}

std::vector<Placeholder> placeholdersIn(const Definition& definition, const Node& translate) {
    std::vector<Placeholder> found;
    const auto note = [&](std::string_view name) -> std::optional<std::string> {
        std::optional<Node> value;
        for (std::size_t tried = 1; tried <= translate.args.size() && !value; ++tried) {
            const std::string_view prefix =
                tried < translate.args.size() ? translate.args[tried].literal.text() : "";
            value = nodeNamed(definition, std::string(prefix).append(name));
        }
        const bool isShown =
            value && value->op != Op::Absent && (value->type == Type::String || isIntOrBool(value->type));
        if (isShown && std::ranges::count(found, name, &Placeholder::name) == 0) {
            found.push_back({std::string(name), *value});
        }
        return std::nullopt;
    };
    for (const std::string& text : sourceTextsOf(definition, translate)) {
        fillPlaceholders(text, note);
    }
    return found;
}

const std::string* declaredNameOf(const Definition& definition, const Node& node) {
    switch (node.op) {
    case Op::Variable:
    case Op::Assign:
        return &definition.variables[node.index].name;
    case Op::Constant:
    case Op::Item:
    case Op::Count:
        return &definition.constants[node.index].name;
    case Op::Guard:
        return &definition.guards[node.index].name;
    case Op::Action:
        return &definition.actions[node.index].name;
    default:
        return nullptr;
    }
}

} // namespace statewick::foreign

#include "core/runtime/definition/engine_json.h"

#include "core/base/json_lines.h"
#include "core/runtime/definition/export_checksum.h"

#include <functional>
#include <numeric>

namespace statewick {
namespace {

template <class Items, class Convert>
Json arrayOf(const Items& items, Convert convert) {
    Json::Array array;
    array.reserve(items.size());
    for (const auto& item : items) {
        array.push_back(convert(item));
    }
    return array;
}

/// `[op, type, index, literal, args...]`, with only the parts that the op has.
Json exportNode(const Node& node) {
    if (node.op == Op::Absent) {
        return {};
    }
    Json json;
    json.append(wordFor(node.op));
    if (isExpression(node.op)) {
        json.append(wordFor(node.type));
    }
    if (hasIndex(node.op)) {
        json.append(node.index);
    }
    if (hasLiteral(node.op)) {
        json.append(toJson(node.literal));
    }
    for (const Node& argument : node.args) {
        json.append(exportNode(argument));
    }
    return json;
}

void addCode(Json& object, std::string key, const SharedCode& code) {
    if (code) {
        Json json;
        json.add("text", code->text);
        json.add("tree", exportNode(code->tree));
        object.add(std::move(key), std::move(json));
    }
}

void addStates(Json& object, std::string key, const std::vector<StateIndex>& states) {
    if (!states.empty()) {
        object.add(std::move(key), Json::Array(states.begin(), states.end()));
    }
}

Json exportField(const Definition::Field& field) {
    Json json;
    if (!field.id.empty()) {
        json.add("id", field.id);
    }
    json.add("name", field.name);
    json.add("type", wordFor(field.type));
    for (const auto& [key, value] :
         {std::pair("value", &field.value), {"min", &field.min}, {"max", &field.max}}) {
        if (*value) {
            json.add(key, toJson(**value));
        }
    }
    return json;
}

Json exportConstant(const Definition::Constant& constant) {
    Json json;
    json.add("name", constant.name);
    json.add("type", wordFor(constant.type));
    const Json values = arrayOf(constant.values, [](const Value& value) { return toJson(value); });
    json.add("value", constant.isList ? values : values.items().front());
    return json;
}

Json exportEvent(const Definition::Event& event) {
    Json json;
    json.add("name", event.name);
    json.add("params", arrayOf(event.params, exportField));
    if (event.isPrivate) {
        json.add("private", true);
    }
    return json;
}

Json exportHostFunction(const Definition::HostFunction& function) {
    Json json;
    json.add("name", function.name);
    json.add("params", arrayOf(function.params, exportField));
    if (function.result) {
        json.add("returns", exportField(*function.result));
    }
    return json;
}

Json exportNamedCode(const Definition::NamedCode& named) {
    Json json;
    json.add("name", named.name);
    addCode(json, "code", named.code);
    return json;
}

Json exportState(const Definition& definition, StateIndex index) {
    const Definition::State& state = definition.states[index];
    Json json;
    json.add("id", state.id);
    json.add("name", definition.tree.name(index));
    json.add("parent", definition.tree.parent(index));
    if (state.kind != StateKind::Ordinary) {
        json.add("kind", wordFor(state.kind));
    }
    if (state.kind == StateKind::Final && definition.tree.parent(index) == rootState) {
        json.add("outcome", wordFor(state.outcome));
    }
    addStates(json, "initial", state.initial);
    addCode(json, "entry", state.entry);
    addCode(json, "exit", state.exit);
    addCode(json, "tick", state.tick);
    addCode(json, "leaveIf", state.leaveIf);
    if (state.data) {
        json.add("data", *state.data);
    }
    return json;
}

Json exportTransition(const Definition& definition, const Definition::Transition& transition) {
    Json json;
    json.add("id", transition.id);
    json.add("from", transition.source);
    addStates(json, "except", transition.except);
    addStates(json, "to", transition.targets);
    if (!transition.triggers.empty()) {
        json.add("on", arrayOf(transition.triggers, [&](const Definition::Trigger& trigger) {
                     const bool isDone = trigger.kind == Definition::Trigger::Kind::Done;
                     return isDone ? Json(trigger.doneState) : Json(definition.describe(trigger));
                 }));
    }
    addCode(json, "after", transition.after);
    addCode(json, "if", transition.guard);
    addCode(json, "weight", transition.weight);
    addCode(json, "do", transition.action);
    for (const auto& [key, field] : engineFlags) {
        if (transition.*field) {
            json.add(key, true);
        }
    }
    if (transition.cost != 1) {
        json.add("cost", transition.cost);
    }
    return json;
}

Json exportRule(const Definition::Rule& rule) {
    Json json;
    json.add("kind", wordFor(rule.kind));
    if (rule.kind == RuleKind::Handled) {
        json.add("event", rule.event);
    }
    addCode(json, "condition", rule.condition);
    if (!rule.note.empty()) {
        json.add("note", rule.note);
    }
    return json;
}

} // namespace

std::string writeEngineJson(const Definition& definition) {
    JsonLines lines(JsonSpacing::Tight);
    ExportChecksum checksum;
    const auto write = [&](std::string_view key, const Json& value) {
        checksum.add(key, value);
        if (value.isArray()) {
            lines.list(key, value.items(), std::identity());
        } else {
            lines.member(key, value);
        }
    };
    write(engineFormatKey, engineFormatVersion);
    write("id", definition.id);
    write("name", definition.name);
    write("pacing", wordFor(definition.pacing));
    write("tickEvery", definition.tickEvery);
    write("openEvents", definition.openEvents);
    write("variables", arrayOf(definition.variables, exportField));
    write("constants", arrayOf(definition.constants, exportConstant));
    write("params", arrayOf(definition.params, exportField));
    write("events", arrayOf(definition.events, exportEvent));
    write("host", arrayOf(definition.host, exportHostFunction));
    write("guards", arrayOf(definition.guards, exportNamedCode));
    write("actions", arrayOf(definition.actions, exportNamedCode));
    std::vector<StateIndex> states(definition.states.size());
    std::iota(states.begin(), states.end(), rootState);
    write("states", arrayOf(states, [&](StateIndex state) { return exportState(definition, state); }));
    const auto transitionToJson = [&](const auto& each) { return exportTransition(definition, each); };
    write("transitions", arrayOf(definition.transitions, transitionToJson));
    write("rules", arrayOf(definition.rules, exportRule));
    lines.member(ExportChecksum::key, checksum.value());
    return lines.finish();
}

} // namespace statewick

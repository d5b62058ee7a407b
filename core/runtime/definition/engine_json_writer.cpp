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

void addFormerIds(Json& object, const Definition::FormerIds& ids) {
    if (!ids.empty()) {
        object.add("formerIds", Json::strings(ids));
    }
}

void addIf(Json& object, bool isWanted, std::string key, Json value = true) {
    if (isWanted) {
        object.add(std::move(key), std::move(value));
    }
}

Json exportEnumeration(const Definition::Enumeration& enumeration) {
    Json json;
    json.add("name", enumeration.name);
    json.add("values", arrayOf(enumeration.values, [](const Definition::Enumeration::Item& value) {
                 Json item;
                 addIf(item, !value.id.empty(), "id", value.id);
                 item.add("name", value.name);
                 return item;
             }));
    return json;
}

Json exportField(const Definition::Field& field) {
    Json json;
    addIf(json, !field.id.empty(), "id", field.id);
    addFormerIds(json, field.formerIds);
    json.add("name", field.name);
    json.add("type", wordFor(field.type));
    addIf(json, field.enumeration >= 0, "enum", field.enumeration);
    for (const auto& [key, value] :
         {std::pair("value", &field.value), {"min", &field.min}, {"max", &field.max}}) {
        if (*value) {
            json.add(key, toJson(**value));
        }
    }
    addIf(json, field.input != InputKind::None, "input",
          field.input == InputKind::Start ? Json("start") : Json(true));
    addIf(json, field.isTranslated, "translate");
    return json;
}

Json exportValues(const std::vector<Value>& values, bool isList) {
    return isList ? arrayOf(values, [](const Value& value) { return toJson(value); })
                  : toJson(values.front());
}

Json exportConstant(const Definition::Constant& constant) {
    Json json;
    json.add("name", constant.name);
    json.add("type", wordFor(constant.type));
    addIf(json, constant.enumeration >= 0, "enum", constant.enumeration);
    json.add("value", exportValues(constant.values, constant.isList));
    return json;
}

Json exportEvent(const Definition::Event& event) {
    Json json;
    addIf(json, !event.id.empty(), "id", event.id);
    json.add("name", event.name);
    json.add("params", arrayOf(event.params, exportField));
    addIf(json, event.isPrivate, "private");
    return json;
}

Json exportHostFunction(const Definition::HostFunction& function) {
    Json json;
    json.add("name", function.name);
    json.add("params", arrayOf(function.params, exportField));
    if (function.result) {
        json.add("returns", exportField(*function.result));
    }
    addIf(json, function.isTask, "task");
    addIf(json, !function.canFail, "canFail", false);
    addIf(json, !function.changes.empty(), "changes",
          Json::Array(function.changes.begin(), function.changes.end()));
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
    addFormerIds(json, state.formerIds);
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
    addCode(json, "task", state.task);
    addIf(json, state.isTimed, "timed");
    addIf(json, state.rests, "rests");
    if (state.data) {
        json.add("data", *state.data);
    }
    return json;
}

Json exportTransition(const Definition& definition, const Definition::Transition& transition) {
    Json json;
    json.add("id", transition.id);
    addFormerIds(json, transition.formerIds);
    json.add("from", transition.source);
    addStates(json, "except", transition.except);
    addStates(json, "to", transition.targets);
    if (!transition.triggers.empty()) {
        json.add("on", arrayOf(transition.triggers, [&](const Definition::Trigger& trigger) {
                     const bool isDone = trigger.kind == Definition::Trigger::Kind::Done;
                     return isDone ? Json(trigger.doneState) : Json(definition.describe(trigger));
                 }));
    }
    addCode(json, transition.delayKey(), transition.after);
    addCode(json, "cooldown", transition.cooldown);
    addCode(json, "if", transition.guard);
    addCode(json, "weight", transition.weight);
    addCode(json, "do", transition.action);
    for (const auto& [key, field] : engineFlags) {
        addIf(json, transition.*field, key);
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
    addIf(json, rule.scope != rootState, "scope", rule.scope);
    addIf(json, !rule.note.empty(), "note", rule.note);
    return json;
}

Json exportAlarm(const Definition::Alarm& alarm) {
    return Json::Object{{"source", alarm.source}, {"state", alarm.state}, {"at", alarm.at}};
}

Json exportVariant(const Definition& definition, const Definition::Variant& variant) {
    const auto entry = [](int index, Json value) {
        return Json::Object{{"index", index}, {"value", std::move(value)}};
    };
    Json json;
    json.add("name", variant.name);
    json.add("constants", arrayOf(variant.constants, [&](const auto& each) {
                 return entry(each.first, exportValues(each.second, definition.constants[each.first].isList));
             }));
    json.add("variables", arrayOf(variant.variables,
                                  [&](const auto& each) { return entry(each.first, toJson(each.second)); }));
    json.add("alarms", arrayOf(variant.alarms, exportAlarm));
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
    const auto writeUnlessEmpty = [&](std::string_view key, const Json& list) {
        if (!list.items().empty()) {
            write(key, list);
        }
    };
    write(engineFormatKey, definition.marksInputs ? engineFormatVersion : 1);
    write("id", definition.id);
    write("name", definition.name);
    write("pacing", wordFor(definition.pacing));
    write("tickEvery", definition.tickEvery);
    write("openEvents", definition.openEvents);
    writeUnlessEmpty("enums", arrayOf(definition.enums, exportEnumeration));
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
    writeUnlessEmpty("alarms", arrayOf(definition.alarms, exportAlarm));
    writeUnlessEmpty("variants", arrayOf(definition.variants,
                                         [&](const auto& each) { return exportVariant(definition, each); }));
    lines.member(ExportChecksum::key, checksum.value());
    return lines.finish();
}

} // namespace statewick

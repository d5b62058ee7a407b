#include "core/export/table_writers.h"

#include "core/base/json_lines.h"
#include "core/base/text.h"
#include "core/export/source_text.h"

#include <fmt/format.h>

#include <map>

namespace statewick::inline exports {
namespace {

constexpr int tableFormatVersion = 1;

void addUnlessEmpty(Json::Object& object, const char* key, const Json& value) {
    if (!value.text().empty() || !value.members().empty()) {
        object.push_back({key, value});
    }
}

void addRowsEffect(Json::Object& object, const char* targetKey, const PlainTable& table,
                   const PlainTable::Row& row) {
    if (row.to != noState) {
        object.push_back({targetKey, table.definition.tree.name(row.to)});
    }
    addUnlessEmpty(object, "guard", row.guard);
    addUnlessEmpty(object, "action", row.action);
}

Json::Object variablesOf(const Definition& definition) {
    Json::Object variables;
    for (const Definition::Field& variable : definition.variables) {
        Json json =
            Json::Object{{"type", wordFor(variable.type)}, {"value", toJson(variable.initialValue())}};
        if (variable.min) {
            json.add("min", toJson(*variable.min));
        }
        if (variable.max) {
            json.add("max", toJson(*variable.max));
        }
        if (variable.enumeration >= 0) {
            Json values;
            for (const Definition::Enumeration::Item& item : definition.enums[variable.enumeration].values) {
                values.append(item.name);
            }
            json.add("values", std::move(values));
        }
        if (variable.input != InputKind::None) {
            json.add("input", variable.input == InputKind::Start ? Json("start") : Json(true));
        }
        variables.push_back({variable.name, std::move(json)});
    }
    return variables;
}

Json::Object constantsOf(const Definition& definition) {
    Json::Object constants;
    for (const Definition::Constant& constant : definition.constants) {
        Json::Array values;
        for (const Value& value : constant.values) {
            values.push_back(toJson(value));
        }
        constants.push_back({constant.name, constant.isList ? Json(values) : values.front()});
    }
    return constants;
}

/// What both shapes end with.
void addLegend(Json::Object& object, const PlainTable& table) {
    const Definition& definition = table.definition;
    Json::Object data;
    Json::Object outcomes;
    for (StateIndex state = rootState + 1; state < definition.tree.size(); ++state) {
        if (definition.states[state].data) {
            data.push_back({definition.tree.name(state), *definition.states[state].data});
        }
        if (definition.kindOf(state) == StateKind::Final) {
            outcomes.push_back({definition.tree.name(state), wordFor(definition.states[state].outcome)});
        }
    }
    object.push_back({"data", std::move(data)});
    addUnlessEmpty(object, "outcomes", outcomes);
    addUnlessEmpty(object, "initialAction", table.initialAction);
    addUnlessEmpty(object, "pacing",
                   definition.pacing == Pacing::Immediate ? "" : wordFor(definition.pacing));
    addUnlessEmpty(object, "variables", variablesOf(definition));
    addUnlessEmpty(object, "constants", constantsOf(definition));
    object.push_back({"guards", table.guards});
    object.push_back({"actions", table.actions});
}

Json::Object byStates(const PlainTable& table) {
    const StateTree& tree = table.definition.tree;
    std::vector<std::map<std::string, Json::Array>> choices(tree.size());
    for (const PlainTable::Row& row : table.rows) {
        Json::Object choice;
        addRowsEffect(choice, "target", table, row);
        for (const StateIndex source : row.from) {
            choices[source][row.event].emplace_back(choice);
        }
    }
    Json::Object states;
    for (StateIndex state = rootState + 1; state < tree.size(); ++state) {
        Json::Object on;
        for (const auto& [event, list] : choices[state]) {
            on.push_back({event, list.size() == 1 ? list.front() : Json(list)});
        }
        const bool isFinal = table.definition.kindOf(state) == StateKind::Final;
        states.push_back({tree.name(state), Json::Object{{"on", std::move(on)}, {"is_final", isFinal}}});
    }
    Json::Object object{{"initialState", tree.name(table.initial)}, {"states", std::move(states)}};
    addLegend(object, table);
    return object;
}

Json::Object byEvents(const PlainTable& table) {
    const StateTree& tree = table.definition.tree;
    Json::Array events;
    for (const PlainTable::Row& row : table.rows) {
        Json::Array from;
        for (const StateIndex source : row.from) {
            from.emplace_back(tree.name(source));
        }
        Json::Object event{{"event", row.event}, {"from", std::move(from)}};
        addRowsEffect(event, "to", table, row);
        events.emplace_back(std::move(event));
    }
    Json::Object object{{"initial", tree.name(table.initial)}, {"events", std::move(events)}};
    addLegend(object, table);
    return object;
}

std::string asJsonFile(const Json::Object& object) {
    JsonLines lines;
    lines.member(tableFormatKey, tableFormatVersion);
    for (const Json::Member& member : object) {
        if (!member.value.items().empty()) {
            lines.list(member.key, member.value.items(), std::identity());
        } else if (!member.value.members().empty()) {
            lines.openObject(member.key);
            lines.members(member.value.members());
            lines.close();
        } else {
            lines.member(member.key, member.value);
        }
    }
    return lines.finish();
}

/// The first two levels have a line for each entry.
std::string asLua(const Json& json, int depth) {
    if (json.isString()) {
        return stringLiteral(json.text(), SourceLanguage::Lua);
    }
    if (!json.isArray() && !json.isObject()) {
        return json.isNull() ? "nil" : toText(json);
    }
    std::vector<std::string> entries;
    for (const Json& item : json.items()) {
        entries.push_back(asLua(item, depth + 1));
    }
    for (const Json::Member& member : json.members()) {
        entries.push_back(fmt::format("{} = {}", luaKey(member.key), asLua(member.value, depth + 1)));
    }
    if (entries.empty() || depth > 1) {
        return entries.empty() ? "{}" : fmt::format("{{ {} }}", join(entries, ", "));
    }
    const std::string outer(2 * static_cast<std::size_t>(depth), ' ');
    return fmt::format("{{\n{0}  {1},\n{0}}}", outer, join(entries, ",\n  " + outer));
}

} // namespace

std::string writeStatesJson(const PlainTable& table) {
    return asJsonFile(byStates(table));
}

std::string writeEventsJson(const PlainTable& table) {
    return asJsonFile(byEvents(table));
}

std::string writeEventsLua(const PlainTable& table) {
    return fmt::format("-- {}\nreturn {}\n", generatedNotice, asLua(byEvents(table), 0));
}

} // namespace statewick::inline exports

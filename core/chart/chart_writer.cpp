#include "core/chart/chart_writer.h"

#include "core/base/json_lines.h"
#include "core/chart/declaration_json.h"
#include "core/chart/format_version.h"
#include "core/chart/references.h"

namespace statewick::inline charts {
namespace {

/// A plain whole number is written as one, as a person would.
void addIntExpression(Json& object, std::string key, const std::string& code) {
    const Json number = Json::number(code);
    if (const std::optional<int> value = number.toInt(); value && std::to_string(*value) == code) {
        object.add(std::move(key), number);
    } else {
        addText(object, std::move(key), code);
    }
}

/// Without its children.
Json stateToJson(const State& state, int version) {
    Json json;
    json.add("name", state.name);
    if (state.kind != StateKind::Ordinary) {
        json.add("kind", wordFor(state.kind));
    }
    if (state.outcome) {
        json.add("outcome", wordFor(*state.outcome));
    }
    addTexts(json, "initial", state.initial);
    addTexts(json, "default", state.historyDefault);
    addText(json, "chart", state.includedChart);
    if (!state.with.empty()) {
        Json settings;
        for (const Setting& setting : state.with) {
            settings.add(setting.constant, setting.code);
        }
        json.add("with", std::move(settings));
    }
    if (state.keepsIds) {
        json.add("keepIds", true);
    }
    addBlock(json, "entry", state.entry);
    addText(json, "task", state.task);
    addBlock(json, "exit", state.exit);
    addBlock(json, "tick", state.tick);
    addText(json, "leaveIf", state.leaveIf);
    if (state.rests) {
        json.add("rests", true);
    }
    if (state.data) {
        json.add("data", *state.data);
    }
    addText(json, "note", state.note);
    addUnknown(json, unknownKeysIn(version, state.unknown, newerStateKeys));
    addText(json, "id", state.repeatedId.empty() ? state.id : state.repeatedId);
    return json;
}

Json transitionToJson(const Transition& transition, int version) {
    Json json;
    json.add("from", transition.from.size() == 1 ? Json(transition.from[0]) : Json::strings(transition.from));
    if (!transition.except.empty()) {
        json.add("except", Json::strings(transition.except));
    }
    addTexts(json, "on", transition.on);
    addIntExpression(json, transition.delayKey(), transition.after);
    addText(json, "if", transition.guard);
    addIntExpression(json, "cooldown", transition.cooldown);
    addIntExpression(json, "weight", transition.weight);
    addBlock(json, "do", transition.action);
    addTexts(json, "to", transition.to);
    for (const TransitionFlag& flag : transitionFlags) {
        if (transition.*flag.field) {
            json.add(flag.key, true);
        }
    }
    if (transition.cost) {
        const Json cost = *transition.cost;
        json.add("cost", cost.toInt() ? Json(*cost.toInt()) : cost);
    }
    addText(json, "note", transition.note);
    addUnknown(json, unknownKeysIn(version, transition.unknown, newerTransitionKeys));
    addText(json, "id", transition.repeatedId.empty() ? transition.id : transition.repeatedId);
    return json;
}

Json ruleToJson(const Rule& rule) {
    Json json = Json::Object();
    if (rule.kind) {
        json.add(std::string(wordFor(*rule.kind)), rule.subject);
    }
    addText(json, "while", rule.whileCondition);
    addText(json, "note", rule.note);
    addUnknown(json, rule.unknown);
    return json;
}

Json exportTargetToJson(const ExportTarget& target) {
    Json json = Json::Object();
    addText(json, "runtime", target.runtime);
    addText(json, "format", target.format);
    addText(json, "to", target.to);
    if (target.onSave) {
        json.add("onSave", true);
    }
    addUnknown(json, target.unknown);
    return json;
}

Json settingsToJson(const Chart& chart, int version) {
    Json json;
    json.add("statewick", version);
    addText(json, "name", chart.name);
    addText(json, "id", chart.id);
    addText(json, "note", chart.note);
    if (chart.root->kind != StateKind::Ordinary) {
        json.add("kind", wordFor(chart.root->kind));
    }
    addTexts(json, "initial", chart.root->initial);
    if (chart.pacing != Pacing::Immediate) {
        json.add("pacing", wordFor(chart.pacing));
    }
    if (chart.tickEvery) {
        json.add("tickEvery", *chart.tickEvery);
    }
    if (chart.openEvents) {
        json.add("openEvents", true);
    }
    if (!chart.uses.empty()) {
        json.add("uses", Json::strings(chart.uses));
    }
    return json;
}

void writeStates(JsonLines& lines, const State& parent, int version) {
    for (const Shared<State>& state : parent.children) {
        if (state->children.empty()) {
            lines.item(stateToJson(*state, version));
            continue;
        }
        lines.openItemWithList(stateToJson(*state, version), "states");
        writeStates(lines, *state, version);
        lines.close();
    }
}

void writeLayout(JsonLines& lines, const Chart& chart) {
    if (chart.layout.empty() && chart.unknownLayout->empty()) {
        return;
    }
    lines.openObject("layout");
    for (const Id& id : chart.layout.ids()) {
        lines.member(id, toJson(*chart.layout.find(id)));
    }
    for (const Json::Member& member : *chart.unknownLayout) {
        if (!chart.layout.find(member.key)) {
            lines.member(member.key, member.value);
        }
    }
    lines.close();
}

} // namespace

Json keysOf(const State& state) {
    return stateToJson(state, chartFormatVersion);
}

Json keysOf(const Transition& transition) {
    return transitionToJson(transition, chartFormatVersion);
}

Json keysOf(const Rule& rule) {
    return ruleToJson(rule);
}

Json keysOf(const Chart& chart) {
    Json json = settingsToJson(chart, chartFormatVersion);
    if (chart.exportTarget) {
        json.add("export", exportTargetToJson(*chart.exportTarget));
    }
    addUnknown(json, unknownKeysIn(chartFormatVersion, *chart.unknown, newerChartKeys));
    return json;
}

std::string writeChart(const Chart& written) {
    const Chart chart = withFullPaths(written);
    const int version = formatVersionFor(chart);
    JsonLines lines;
    lines.members(settingsToJson(chart, version).members());
    for (const DeclarationKind kind : declarationKinds) {
        if (!chart.declared(kind).empty()) {
            lines.list(wordFor(kind), chart.declared(kind),
                       [&](const auto& item) { return toJson(item, kind, version); });
        }
        if (kind == DeclarationKind::Constant && !chart.variants->empty()) {
            lines.list("variants", *chart.variants, [](const Variant& variant) { return toJson(variant); });
        }
    }
    lines.openList("states");
    writeStates(lines, *chart.root, version);
    lines.close();
    if (!chart.transitions->empty()) {
        lines.list("transitions", *chart.transitions,
                   [version](const auto& item) { return transitionToJson(*item, version); });
    }
    if (!chart.rules->empty()) {
        lines.list("rules", *chart.rules, ruleToJson);
    }
    if (chart.exportTarget) {
        lines.member("export", exportTargetToJson(*chart.exportTarget));
    }
    lines.members(unknownKeysIn(version, *chart.unknown, newerChartKeys));
    writeLayout(lines, chart);
    return lines.finish();
}

} // namespace statewick::inline charts

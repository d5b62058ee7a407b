#include "core/runtime/saving/saved_machine.h"

#include <cmath>

namespace statewick {
namespace {

/// JSON has no number for these three floats, so they are words.
Json savedValueToJson(const Value& value) {
    if (value.type() != Type::Float || std::isfinite(value.asFloat())) {
        return toJson(value);
    }
    if (std::isnan(value.asFloat())) {
        return "nan";
    }
    return value.asFloat() > 0 ? "inf" : "-inf";
}

void addUnlessEmpty(Json& object, const char* key, const std::string& text) {
    if (!text.empty()) {
        object.add(key, text);
    }
}

void addListUnlessEmpty(Json& object, const char* key, Json list) {
    if (!list.items().empty()) {
        object.add(key, std::move(list));
    }
}

Json countdownsToJson(const std::vector<SavedMachine::Countdown>& countdowns) {
    Json list = Json::Array();
    for (const SavedMachine::Countdown& countdown : countdowns) {
        Json json;
        json.add("transition", countdown.transition);
        if (countdown.millisecondsLeft) {
            json.add("left", *countdown.millisecondsLeft);
        }
        list.append(std::move(json));
    }
    return list;
}

Json stateTimesToJson(const std::vector<SavedMachine::StateTime>& times) {
    Json list = Json::Array();
    for (const SavedMachine::StateTime& time : times) {
        Json json;
        json.add("state", time.state);
        json.add("elapsed", time.elapsed);
        addListUnlessEmpty(json, "timers", countdownsToJson(time.timers));
        list.append(std::move(json));
    }
    return list;
}

Json savedFieldsToJson(const std::vector<SavedMachine::Field>& fields) {
    Json list = Json::Array();
    for (const SavedMachine::Field& field : fields) {
        Json json;
        addUnlessEmpty(json, "id", field.id);
        json.add("name", field.name);
        json.add("type", wordFor(field.value.type()));
        json.add("value", savedValueToJson(field.value));
        addUnlessEmpty(json, "valueId", field.valueId);
        list.append(std::move(json));
    }
    return list;
}

Json memoriesToJson(const std::vector<SavedMachine::Memory>& memories) {
    Json list = Json::Array();
    for (const SavedMachine::Memory& memory : memories) {
        Json json;
        addUnlessEmpty(json, "owner", memory.owner);
        json.add("states", Json::strings(memory.states));
        addListUnlessEmpty(json, "paused", stateTimesToJson(memory.paused));
        list.append(std::move(json));
    }
    return list;
}

Json waitingToJson(const std::vector<SavedMachine::Waiting>& entries) {
    Json list = Json::Array();
    for (const SavedMachine::Waiting& waiting : entries) {
        Json json;
        addUnlessEmpty(json, "event", waiting.event);
        addUnlessEmpty(json, "eventId", waiting.eventId);
        addListUnlessEmpty(json, "params", savedFieldsToJson(waiting.params));
        addUnlessEmpty(json, "task", waiting.task);
        if (waiting.hasFailed) {
            json.add("failed", true);
        }
        addUnlessEmpty(json, "transition", waiting.transition);
        addUnlessEmpty(json, "source", waiting.source);
        if (!waiting.sender.isNobody()) {
            json.add("sender", toJson(waiting.sender));
        }
        addUnlessEmpty(json, "label", waiting.label);
        if (waiting.recipient) {
            json.add("to", toJson(*waiting.recipient));
        }
        if (waiting.millisecondsLeft > 0) {
            json.add("left", waiting.millisecondsLeft);
        }
        list.append(std::move(json));
    }
    return list;
}

} // namespace

std::string writeSave(const SavedMachine& saved) {
    Json paths = Json::Object();
    for (const auto& [id, path] : saved.paths) {
        paths.add(id, path);
    }
    Json json;
    json.add(std::string(saveFormatKey), saveFormatVersion);
    json.add("chart", saved.chartId);
    json.add("name", saved.chartName);
    json.add("status", wordFor(saved.status));
    json.add("time", saved.time);
    if (saved.carry != 0) {
        json.add("carry", saved.carry);
    }
    json.add("random", std::int64_t{saved.random});
    json.add("active", Json::strings(saved.active));
    json.add("history", memoriesToJson(saved.history));
    json.add("stacks", memoriesToJson(saved.stacks));
    json.add("variables", savedFieldsToJson(saved.variables));
    json.add("queue", waitingToJson(saved.queue));
    json.add("timers", waitingToJson(saved.timers));
    json.add("spentTimers", waitingToJson(saved.spentTimers));
    addListUnlessEmpty(json, "cooldowns", countdownsToJson(saved.cooldowns));
    addListUnlessEmpty(json, "clocks", stateTimesToJson(saved.clocks));
    addListUnlessEmpty(json, "finishedTasks", Json::strings(saved.finishedTasks));
    json.add("paths", std::move(paths));
    return toText(json);
}

} // namespace statewick

#include "core/runtime/saving/saved_machine.h"

#include "core/base/json_fields.h"
#include "core/base/json_parser.h"
#include "core/base/phrase.h"
#include "core/runtime/machine/machine_state.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace statewick {
namespace {

/// A program wrote the save, so a key that is missing, unknown or of the wrong kind means damage.
class SaveReader {
public:
    SavedMachine read(const Json& root) {
        expectKeys(root,
                   {saveFormatKey, "chart", "status", "time", "random", "active", "history", "stacks",
                    "variables", "queue", "timers", "spentTimers"},
                   {"name", "paths", "carry", "cooldowns", "clocks", "finishedTasks"});
        SavedMachine saved;
        saved.formatVersion = static_cast<int>(whole(root, saveFormatKey, 1, saveFormatVersion));
        saved.chartId = text(root, "chart");
        saved.chartName = text(root, "name");
        saved.status = word<Status>(root, "status");
        saved.time = whole(root, "time", 0, endOfTime);
        saved.random = static_cast<std::uint32_t>(whole(root, "random", 1, Random::largestState));
        saved.active = ids(root, "active");
        saved.history = each(root, "history", &SaveReader::memory);
        saved.stacks = each(root, "stacks", &SaveReader::memory);
        saved.variables = each(root, "variables", &SaveReader::field);
        saved.queue = each(root, "queue", &SaveReader::waiting);
        saved.timers = each(root, "timers", &SaveReader::waiting);
        saved.spentTimers = each(root, "spentTimers", &SaveReader::waiting);
        saved.cooldowns = each(root, "cooldowns", &SaveReader::countdown);
        saved.clocks = each(root, "clocks", &SaveReader::stateTime);
        saved.finishedTasks = ids(root, "finishedTasks");
        if (const Json* carry = root.find("carry")) {
            saved.carry = carry->toDouble().value_or(1);
            demand(std::abs(saved.carry) < 1, root, "carry");
        }
        if (const Json* paths = root.find("paths")) {
            for (const Json::Member& member : paths->members()) {
                saved.paths[member.key] = member.value.text();
            }
        }
        demand(saved.active.empty() == (saved.status == Status::NotStarted), root, "active");
        return saved;
    }

    FirstError complaint;

private:
    using Keys = std::initializer_list<std::string_view>;

    void complain(const Json& at, const std::string& finding) {
        complaint.raise(at, phrase("the save is damaged: {}; restore another one", finding));
    }

    void demand(bool holds, const Json& object, std::string_view key) {
        if (!holds) {
            const Json* value = object.find(key);
            complain(value ? *value : object, phrase("{} has a value that it cannot have", quote(key)));
        }
    }

    void expectKeys(const Json& object, Keys required, Keys optional) {
        for (const std::string_view key : required) {
            if (!object.find(key)) {
                complain(object, phrase("{} is missing", quote(key)));
            }
        }
        for (const Json::Member& member : object.members()) {
            if (std::ranges::count(required, member.key) + std::ranges::count(optional, member.key) == 0) {
                complain(member.value, phrase("the key {} is unknown", quote(member.key)));
            }
        }
    }

    std::string text(const Json& object, std::string_view key) {
        const Json* value = object.find(key);
        demand(!value || value->isString(), object, key);
        return value ? value->text() : std::string();
    }

    template <class Enum>
    Enum word(const Json& object, std::string_view key) {
        const std::optional<Enum> found = fromWord<Enum>(text(object, key));
        demand(found.has_value(), object, key);
        return found.value_or(Enum());
    }

    /// Some runtimes write 3 as 3.0.
    std::int64_t whole(const Json& object, std::string_view key, std::int64_t least, std::int64_t most) {
        const Json* value = object.find(key);
        const std::optional<double> number = value ? value->toDouble() : static_cast<double>(least);
        const bool fits = number && *number >= static_cast<double>(least) &&
                          *number <= static_cast<double>(most) && std::floor(*number) == *number;
        demand(fits, object, key);
        return fits ? static_cast<std::int64_t>(*number) : least;
    }

    /// Some runtimes cannot tell an empty list from an empty object.
    const Json::Array& list(const Json& object, std::string_view key) {
        static const Json::Array none;
        const Json* value = object.find(key);
        demand(!value || value->isArray() || (value->isObject() && value->members().empty()), object, key);
        return value ? value->items() : none;
    }

    template <class Item>
    std::vector<Item> each(const Json& object, std::string_view key,
                           Item (SaveReader::*readItem)(const Json&)) {
        std::vector<Item> items;
        for (const Json& item : list(object, key)) {
            items.push_back((this->*readItem)(item));
        }
        return items;
    }

    std::vector<std::string> ids(const Json& object, std::string_view key) {
        std::vector<std::string> found;
        for (const Json& item : list(object, key)) {
            demand(item.isString() && !item.text().empty(), object, key);
            found.push_back(item.text());
        }
        return found;
    }

    Value value(const Json& object, std::string_view key, Type type) {
        using Ints = std::numeric_limits<std::int32_t>;
        using Floats = std::numeric_limits<double>;
        const Json* json = object.find(key);
        if (!json) {
            demand(type == Type::Agent, object, key);
            return Value::zero(type);
        }
        if (type == Type::Int) {
            return static_cast<std::int32_t>(whole(object, key, (Ints::min)(), (Ints::max)()));
        }
        const std::pair<std::string_view, double> words[] = {
            {"inf", Floats::infinity()}, {"-inf", -Floats::infinity()}, {"nan", Floats::quiet_NaN()}};
        for (const auto& [spelling, number] : words) {
            if (type == Type::Float && json->text() == spelling) {
                return number;
            }
        }
        const std::optional<Value> found = valueFromJson(*json, type);
        demand(found.has_value(), object, key);
        return found.value_or(Value::zero(type));
    }

    SavedMachine::Field field(const Json& json) {
        expectKeys(json, {"name", "type"}, {"id", "value", "valueId"});
        return {text(json, "id"), text(json, "name"), value(json, "value", word<Type>(json, "type")),
                text(json, "valueId")};
    }

    std::int64_t timeLeft(const Json& json) {
        return whole(json, "left", 0, (std::numeric_limits<std::int32_t>::max)());
    }

    SavedMachine::Countdown countdown(const Json& json) {
        expectKeys(json, {"transition"}, {"left"});
        return {text(json, "transition"), json.find("left") ? std::optional(timeLeft(json)) : std::nullopt};
    }

    SavedMachine::StateTime stateTime(const Json& json) {
        expectKeys(json, {"state", "elapsed"}, {"timers"});
        return {text(json, "state"), whole(json, "elapsed", 0, endOfTime),
                each(json, "timers", &SaveReader::countdown)};
    }

    SavedMachine::Memory memory(const Json& json) {
        expectKeys(json, {"states"}, {"owner", "paused"});
        return {text(json, "owner"), ids(json, "states"), each(json, "paused", &SaveReader::stateTime)};
    }

    SavedMachine::Waiting waiting(const Json& json) {
        const std::string_view subject = json.find("transition") ? "transition"
                                         : json.find("task")     ? "task"
                                                                 : "event";
        const Json* failed = json.find("failed");
        if (subject == "transition") {
            expectKeys(json, {"transition"}, {"source", "sender", "left"});
        } else if (subject == "task") {
            expectKeys(json, {"task"}, {"failed", "sender"});
            demand(!failed || failed->isBool(), json, "failed");
        } else {
            expectKeys(json, {"event"}, {"eventId", "params", "sender", "label", "to", "left"});
        }
        demand(!text(json, subject).empty(), json, subject);
        return {text(json, "event"),
                each(json, "params", &SaveReader::field),
                text(json, "transition"),
                text(json, "source"),
                value(json, "sender", Type::Agent),
                text(json, "label"),
                json.find("to") ? std::optional(value(json, "to", Type::Agent)) : std::nullopt,
                timeLeft(json),
                text(json, "eventId"),
                text(json, "task"),
                failed && failed->isTrue()};
    }
};

} // namespace

Result<SavedMachine> readSave(std::string_view bytes) {
    const Result<std::string> text = normalizeUtf8(bytes);
    const Result<ParsedJson> parsed = text ? parseJson(*text) : text.error();
    if (!parsed) {
        return Error{phrase("the save is damaged: {}", parsed.error().message), parsed.error().position};
    }
    const Json* key = parsed->root.find(saveFormatKey);
    const double version = key ? key->toDouble().value_or(0) : 0;
    if (version > saveFormatVersion) {
        return Error{phrase("this save has the format {}, and this runtime reads only up to the format {}; "
                            "use a newer one",
                            key->text(), saveFormatVersion),
                     positionAt(*text, key->offset())};
    }
    if (!key) {
        return Error{phrase("this is not a saved machine, for it has no {}; give what save() wrote",
                            quote(saveFormatKey))};
    }
    SaveReader reader;
    SavedMachine saved = reader.read(parsed->root);
    if (reader.complaint) {
        return reader.complaint.toError(*text);
    }
    return saved;
}

} // namespace statewick

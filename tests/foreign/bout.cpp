#include "tests/foreign/bout.h"

#include "core/export/foreign/portable_text.h"
#include "core/runtime/machine/machine.h"
#include "core/runtime/machine/program.h"
#include "tests/conformance/random_code.h"

#include <QString>

#include <fmt/format.h>

#include <QRegularExpression>
#include <algorithm>
#include <fstream>
#include <map>

namespace statewick::test {
namespace {

Json randomValueFor(const Definition& definition, const Definition::Field& field, Draws& draws) {
    if (field.enumeration >= 0) {
        const auto& values = definition.enums[field.enumeration].values;
        return values[draws.below(values.size())].name;
    }
    switch (field.type) {
    case Type::Bool:
        return draws.oneIn(2);
    case Type::Int:
        return toJson(field.clamped(draws.below(9)));
    case Type::Float:
        return toJson(field.clamped(draws.below(9) / 4.0));
    case Type::String:
        return draws.oneOf({"", "battery", "wolf 😀"});
    default:
        return draws.oneIn(3) ? Json() : Json("wolf");
    }
}

Json::Array randomSteps(const Definition& definition, int length) {
    Draws draws(static_cast<unsigned>(definition.transitions.size()));
    std::vector<Definition::Event> events = definition.events;
    std::erase_if(events, [](const Definition::Event& event) { return event.isPrivate; });
    if (definition.openEvents) {
        events.insert(events.end(), {{"a.undeclared"}, {"stranger"}});
    }
    Json::Array steps;
    for (int count = 0; count <= length; ++count) {
        Json answers = Json::Object();
        for (const Definition::HostFunction& function : definition.host) {
            if (function.result) {
                answers.add(function.name, randomValueFor(definition, *function.result, draws));
            }
        }
        Json& step = steps.emplace_back(Json::Object{{"answers", answers}});
        if (count > 0 && std::ranges::any_of(definition.host, &Definition::HostFunction::isTask) &&
            draws.oneIn(3)) {
            step.add("finish", static_cast<int>(draws.below(6)));
            step.add("succeeds", !draws.oneIn(3));
        } else if (count > 0 && (events.empty() || draws.oneIn(4))) {
            step.add("wait", draws.oneIn(4) ? 3000 : 1 + draws.below(500));
        } else if (count > 0) {
            const Definition::Event& event = events[draws.below(events.size())];
            Json params = Json::Object();
            for (const Definition::Field& param : event.params) {
                if (!param.value || draws.oneIn(2)) {
                    params.add(param.name, randomValueFor(definition, param, draws));
                }
            }
            step.add("send", event.name);
            step.add("params", params);
        }
    }
    return steps;
}

class OwnPlayer : private Host {
public:
    explicit OwnPlayer(const Definition& definition)
        : m_definition(definition), m_machine(std::make_shared<Program>(definition), this) {}

    /// Absent after a fault.
    std::optional<Json> play(const Json& step) {
        m_answers = *step.find("answers");
        const std::vector<std::pair<std::string, TaskId>> before = runningTasks();
        for (auto& [id, task] : m_tasks) {
            task.isNew = false;
        }
        if (const Json* place = step.find("finish")) {
            if (!before.empty()) {
                finish(before[place->toInt().value_or(0) % before.size()].second,
                       step.find("succeeds")->isTrue());
            }
        } else if (const Json* wait = step.find("wait")) {
            m_machine.advance(wait->toInt().value_or(0));
        } else if (const Json* event = step.find("send")) {
            m_machine.send(event->text(), paramsOf(*step.find("params")));
        } else {
            m_machine.start();
        }
        Json active = Json::Array();
        for (const StateIndex leaf : m_machine.activeLeaves()) {
            active.append(m_definition.tree.path(leaf));
        }
        Json variables = Json::Object();
        for (const Value& value : m_machine.variables()) {
            variables.add(exportedName(m_definition.variables[variables.members().size()]), toJson(value));
        }
        Json tasks = Json::Array();
        for (const auto& [text, id] : runningTasks()) {
            Json task = m_tasks.at(id).call;
            task.append(m_tasks.at(id).isNew);
            tasks.append(std::move(task));
        }
        const Json line = Json::Object{{"active", active},
                                       {"vars", variables},
                                       {"calls", std::exchange(m_calls, {})},
                                       {"tasks", tasks},
                                       {"ended", m_machine.status() != Status::Running}};
        return m_hasFaulted ? std::nullopt : std::optional(line);
    }

private:
    struct Task {
        Json call;
        bool isNew = true;
    };

    std::vector<std::pair<std::string, TaskId>> runningTasks() const {
        std::vector<std::pair<std::string, TaskId>> running;
        running.reserve(m_tasks.size());
        for (const auto& [id, task] : m_tasks) {
            running.emplace_back(toText(task.call), id);
        }
        std::ranges::sort(running);
        return running;
    }

    void finish(TaskId task, bool succeeds) {
        m_tasks.erase(task);
        m_machine.finishTask(task, succeeds);
    }

    Json callOf(int function, std::span<const Value> arguments) const {
        Json call = Json::Array{m_definition.host[function].name};
        for (const Value& argument : arguments) {
            call.append(toJson(argument));
        }
        return call;
    }

    std::vector<NamedValue> paramsOf(const Json& given) const {
        std::vector<NamedValue> params;
        for (const Json::Member& member : given.members()) {
            const auto field = std::ranges::find(m_definition.params, member.key, &Definition::Field::name);
            const Type type = field == m_definition.params.end() ? Type::Bool : field->type;
            params.push_back({member.key, valueFromJson(member.value, type).value_or(Value())});
        }
        return params;
    }

    std::optional<Value> query(int index, std::span<const Value> /*arguments*/) override {
        const Definition::HostFunction& function = m_definition.host[index];
        const Json* answer = m_answers.find(function.name);
        return answer && function.result ? valueFromJson(*answer, function.result->type) : std::nullopt;
    }

    void command(int index, std::span<const Value> arguments) override {
        m_calls.push_back(callOf(index, arguments));
    }

    void startTask(TaskId task, int index, std::span<const Value> arguments) override {
        m_tasks[task] = {callOf(index, arguments)};
    }

    void cancelTask(TaskId task, int /*index*/) override { m_tasks.erase(task); }

    std::string translate(std::string_view text) override { return fmt::format("<{}>", text); }

    void message(int index, const Value& recipient, std::span<const Value> params) override {
        const Definition::Event& event = m_definition.events[index];
        Json fields = Json::Object();
        for (const Value& param : params) {
            fields.add(event.params[fields.members().size()].name, toJson(param));
        }
        m_calls.emplace_back(Json::Array{"sendTo", toJson(recipient), event.name, fields});
    }

    void fault(const Fault& /*fault*/) override { m_hasFaulted = true; }

    const Definition& m_definition;
    Machine m_machine;
    Json m_answers;
    Json::Array m_calls;
    std::map<TaskId, Task> m_tasks;
    bool m_hasFaulted = false;
};

/// Numbers compare by value, and the order of keys and of active states does not count.
Json comparable(const Json& json, bool isSet = false) {
    if (json.isNumber()) {
        return json.toDouble().value_or(0) + 0.0;
    }
    Json::Array items;
    for (const Json& item : json.items()) {
        items.push_back(comparable(item));
    }
    if (isSet) {
        std::ranges::sort(items, {}, &Json::text);
    }
    Json::Object members;
    // The flags that an export adds are its own affair.
    static const QRegularExpression addedFlag("_(once|cooling)(_\\d+)?$");
    for (const Json::Member& member : json.members()) {
        if (!addedFlag.match(QString::fromStdString(member.key)).hasMatch()) {
            members.push_back({member.key, comparable(member.value, member.key == "active")});
        }
    }
    std::ranges::sort(members, {}, &Json::Member::key);
    return json.isArray() ? Json(items) : json.isObject() ? Json(members) : json;
}

} // namespace

std::string exportedName(const Definition::Field& variable) {
    return foreign::portableIdentifier(variable.name);
}

Bout boutOf(SampleChart sample, int length) {
    Bout bout{std::move(sample.name), std::move(sample.definition)};
    bout.steps = randomSteps(bout.definition, length);
    bout.lines = playOwn(bout.definition, bout.steps);
    bout.steps.resize(bout.lines.size());
    return bout;
}

Json::Array playOwn(const Definition& definition, const Json::Array& steps) {
    OwnPlayer player(definition);
    Json::Array lines;
    for (const Json& step : steps) {
        std::optional<Json> line = player.play(step);
        if (!line) {
            break;
        }
        lines.push_back(std::move(*line));
    }
    return lines;
}

std::string departureFrom(const Bout& bout, const Json::Array& actual) {
    for (std::size_t index = 0; index < bout.lines.size(); ++index) {
        const Json got = index < actual.size() ? actual[index] : Json();
        if (comparable(got) != comparable(bout.lines[index])) {
            return fmt::format("{}, step {}: {}\n  expected {}\n  but got  {}", bout.name, index,
                               toText(bout.steps[index]), toText(comparable(bout.lines[index])),
                               toText(comparable(got)));
        }
    }
    return {};
}

std::string report(const Bout& bout, const Json::Array& actual, const std::string& exported) {
    const std::string departure = departureFrom(bout, actual);
    if (departure.empty()) {
        return {};
    }
    qWarning("%s", departure.c_str());
    if (const QString folder = qEnvironmentVariable("STATEWICK_KEEP_EXPORTS"); !folder.isEmpty()) {
        std::ofstream(fmt::format("{}/{}", folder.toStdString(), bout.name)) << exported;
    }
    return bout.name + ' ';
}

Tournament::Tournament(const std::vector<SampleChart>& samples, ForeignFormat format, bool heedsCaveats) {
    for (const SampleChart& sample : samples) {
        transitionsOffered += sample.definition.transitions.size();
        if (const ForeignExport all = exportOf(sample.definition, format);
            all.losses.empty() && (!heedsCaveats || caveatsAboutQt(all).empty())) {
            whole.push_back(sample.name);
        }
        if (std::optional<Definition> kept = cutDownFor(sample.definition, format, heedsCaveats)) {
            transitionsKept += kept->transitions.size();
            lines += bouts.emplace_back(boutOf({sample.name, std::move(*kept)})).lines.size();
        }
    }
}

std::string Tournament::summary() const {
    return fmt::format("{} charts, {} of them whole; {} of {} transitions; {} steps", bouts.size(),
                       whole.size(), transitionsKept, transitionsOffered, lines);
}

unsigned seedCount(unsigned usual) {
    const int asked = qEnvironmentVariableIntValue("STATEWICK_SEEDS");
    return asked > 0 ? static_cast<unsigned>(asked) : usual;
}

} // namespace statewick::test

#include "tests/conformance/cpp_adapter.h"

#include "core/runtime/game/game_machine.h"
#include "core/scenario/report_json.h"
#include "core/scenario/stubs.h"

#include <fmt/format.h>

#include <deque>

namespace statewick::test {
namespace {

Json lineWith(const char* key, Json value) {
    return Json::Object{{key, std::move(value)}};
}

/// JSON does not tell a string from an agent, so the declaration decides where the value suits it.
Value valueFor(const Json& json, Type declared) {
    if (const std::optional<Value> value = valueFromJson(json, declared)) {
        return *value;
    }
    for (const Type type : {Type::Bool, Type::Int, Type::Float, Type::String}) {
        if (const std::optional<Value> value = valueFromJson(json, type)) {
            return *value;
        }
    }
    return Value::nobody();
}

Value valueFor(const Json& json, std::string_view name, const std::vector<Definition::Field>& fields) {
    const auto field = std::ranges::find(fields, name, &Definition::Field::name);
    return valueFor(json, field == fields.end() ? Type::Bool : field->type);
}

std::vector<NamedValue> namedValuesFor(const Json& json, const std::vector<Definition::Field>& fields) {
    std::vector<NamedValue> values;
    for (const Json::Member& member : json.members()) {
        values.push_back({member.key, valueFor(member.value, member.key, fields)});
    }
    return values;
}

Json constantToJson(const Definition::Constant* constant) {
    if (!constant || !constant->isList) {
        return constant ? toJson(constant->values.front()) : Json();
    }
    Json list = Json::Array();
    for (const Value& value : constant->values) {
        list.append(toJson(value));
    }
    return list;
}

class TrialPlayer {
public:
    TrialPlayer(const Trial& trial, std::shared_ptr<const Program> program)
        : m_trial(trial), m_program(std::move(program)), m_newest(m_program) {}

    Json::Array play() {
        auto machine = GameMachine::create(m_program, hostFunctions());
        if (!machine) {
            return {lineWith("error", machine.error().message)};
        }
        m_machine = std::move(*machine);
        listen();
        for (const Json& call : m_trial.calls) {
            if (std::optional<Json> line = perform(call.items())) {
                addMachineToJson(*line, m_machine->machine());
                line->add("time", m_machine->now());
                line->add("calls", std::exchange(m_calls, {}));
                line->add("faults", std::exchange(m_faults, {}));
                m_lines.push_back(std::move(*line));
            }
        }
        return m_lines;
    }

private:
    const Definition& definition() const { return m_newest->definition(); }

    void noteCall(const Json& name, HostFunctions::Arguments arguments) {
        Json::Array call{name};
        for (const Value& argument : arguments) {
            call.push_back(toJson(argument));
        }
        m_calls.emplace_back(std::move(call));
    }

    void begin(const std::string& name, const Task& task) {
        m_tasks.emplace_back(name, task);
        task.onCancel([this, name] { m_calls.emplace_back(Json::strings({"@cancel", name})); });
        if (const auto outcome = m_instantOutcomes.extract(name)) {
            outcome.mapped() ? task.succeed() : task.fail();
        }
    }

    void finish(const std::string& name, int older, bool succeeds) {
        for (const auto& [each, task] : std::vector(m_tasks)) {
            if (each == name && task.isRunning() && older-- == 0) {
                return succeeds ? task.succeed() : task.fail();
            }
        }
    }

    /// Returns whether it was one of the calls that `run` has nothing like.
    bool performAsOnlyAGameCan(const std::string& name, const std::string& subject, const Json::Array& call) {
        if (name == "reset") {
            m_machine->reset();
        } else if (name == "record") {
            m_machine->record(*call[1].toInt());
        } else if (name == "recording") {
            m_lines.push_back(lineWith("recording", m_machine->recording()));
        } else if (name == "instantly") {
            m_instantOutcomes[subject] = call[2].isTrue();
        } else if (name == "late") {
            for (const auto& [each, task] : m_tasks) {
                if (!task.isRunning()) {
                    call[1].isTrue() ? task.succeed() : task.fail();
                }
            }
        } else if (name == "translate") {
            m_machine->setTranslator([table = call[1]](std::string_view text) {
                return table.find(text) ? table.find(text)->text() : "";
            });
        } else if (name == "constant") {
            m_lines.push_back(lineWith("answer", constantToJson(m_newest->constant(subject))));
        } else {
            return false;
        }
        return true;
    }

    HostFunctions hostFunctions() {
        HostFunctions functions;
        const Json declarations = m_trial.declarations;
        for (const Json& name : declarations.find("commands")->items()) {
            functions.command(
                name.text(), [this, name](HostFunctions::Arguments arguments) { noteCall(name, arguments); });
        }
        for (const Json& name : declarations.find("tasks")->items()) {
            functions.task(name.text(), [this, name](const Task& task, HostFunctions::Arguments arguments) {
                noteCall(name, arguments);
                begin(name.text(), task);
            });
        }
        for (const Json::Member& query : declarations.find("queries")->members()) {
            const int index = m_program->findHostFunction(query.key);
            stub(query.key, {}, query.value);
            functions.query(query.key, [this, index](HostFunctions::Arguments arguments) {
                return *m_stubs.answerTo(index, arguments);
            });
        }
        return functions;
    }

    void stub(const std::string& name, const Json::Array& arguments, const Json& answer) {
        const int index = m_program->findHostFunction(name);
        const Definition::HostFunction& query = m_program->definition().host[index];
        std::vector<Value> values;
        for (const Json& argument : arguments) {
            values.push_back(valueFor(argument, query.params[values.size()].type));
        }
        m_stubs.answer(index, values, valueFor(answer, query.result->type));
    }

    std::optional<Value> takeRoll(Type type) {
        if (m_rolls.empty()) {
            return std::nullopt;
        }
        Value roll = m_rolls.front();
        m_rolls.pop_front();
        if (roll.type() == type) {
            return roll;
        }
        m_faults.emplace_back(fmt::format("the roll {} was not used, because this draw needs {}",
                                          toLiteral(roll), withArticle(type)));
        return std::nullopt;
    }

    void listen() {
        const auto random = [this](std::int32_t, std::int32_t) {
            const std::optional<Value> roll = takeRoll(Type::Int);
            return roll ? std::optional(roll->asInt()) : std::nullopt;
        };
        const auto chance = [this](double) {
            const std::optional<Value> roll = takeRoll(Type::Bool);
            return roll ? std::optional(roll->asBool()) : std::nullopt;
        };
        m_machine->setDice({random, chance});
        m_machine->onWarning([](const std::string&) {});
        m_machine->onFault([this](const Fault& fault) { m_faults.emplace_back(fault.message); });
        m_machine->onMessage(
            [this](std::string_view event, const Value& recipient, std::span<const NamedValue> params) {
                Json::Array call{"@send", event, toJson(recipient)};
                for (const NamedValue& param : params) {
                    call.push_back(toJson(param.value));
                }
                m_calls.emplace_back(std::move(call));
            });
    }

    HookId addHook(const Json::Array& call) {
        const auto reactionsLeft = std::make_shared<int>(3);
        const auto react = [this, &call, reactionsLeft](Json::Array told) {
            told.insert(told.begin(), call[1]);
            m_calls.emplace_back(std::move(told));
            if (call[5].isArray() && (*reactionsLeft)-- > 0) {
                perform(call[5].items());
            }
            return call[5].text() != "veto";
        };
        const auto hook = [react](const GameMachine::Change& change) {
            Json params = Json::Object();
            for (const NamedValue& param : change.params) {
                params.add(std::string(param.name), toJson(param.value));
            }
            return react({change.state, change.source, change.target, change.event, params});
        };
        const std::string& state = call[3].text();
        const std::map<std::string, std::function<HookId()>> adders{
            {"leave", [&] { return m_machine->onLeave(state, hook); }},
            {"enter", [&] { return m_machine->onEnter(state, hook); }},
            {"change", [&] { return m_machine->onChange(state, call[4].text(), hook); }},
            {"rest", [&] { return m_machine->subscribe([react](GameMachine&) { react({}); }); }},
            {"log",
             [&] { return m_machine->onLog([react](const Value& value) { react({toJson(value)}); }); }},
            {"warning",
             [&] { return m_machine->onWarning([react](const std::string& message) { react({message}); }); }},
            {"fault",
             [&] { return m_machine->onFault([react](const Fault& fault) { react({fault.message}); }); }}};
        return adders.at(call[2].text())();
    }

    /// Returns whether it was a call without a line of `run --json`.
    bool performQuietly(const std::string& name, const std::string& subject, const Json::Array& call) {
        if (name == "set") {
            m_machine->set(subject, valueFor(call[2], subject, definition().variables));
        } else if (name == "seed") {
            m_machine->seed(std::stoull(subject));
        } else if (name == "roll") {
            m_rolls.push_back(valueFor(call[1], Type::Bool));
        } else if (name == "stub") {
            stub(subject, call[2].items(), call[3]);
        } else if (name == "hook") {
            m_hooks[subject] = addHook(call);
        } else if (name == "unhook") {
            m_machine->removeHook(m_hooks.at(subject));
        } else if (name == "save") {
            const Result<std::string> save = m_machine->save();
            m_lines.push_back(save ? lineWith("save", *save) : lineWith("error", save.error().message));
        } else if (name == "can") {
            m_lines.push_back(
                lineWith("answer", m_machine->can(subject, namedValuesFor(call[2], definition().params))));
        } else if (name == "isActive") {
            m_lines.push_back(lineWith("answer", m_machine->isActive(subject)));
        } else if (name == "data") {
            m_lines.push_back(
                lineWith("answer", m_machine->data(subject) ? *m_machine->data(subject) : Json()));
        } else {
            return false;
        }
        return true;
    }

    /// Returns what the call adds to the line of `run --json`, if it has one.
    std::optional<Json> perform(const Json::Array& call) {
        const std::string& name = call[0].text();
        const std::string subject = call.size() > 1 ? call[1].text() : "";
        if (performQuietly(name, subject, call) || performAsOnlyAGameCan(name, subject, call)) {
            return std::nullopt;
        }
        Reply reply = Reply::Queued;
        if (name == "start") {
            m_machine->start(namedValuesFor(call[1], definition().variables));
        } else if (name == "send") {
            reply = m_machine->send(subject, namedValuesFor(call[2], definition().params),
                                    valueFor(call[3], Type::Agent));
            reply = definition().pacing == Pacing::Stepped ? Reply::Queued : reply;
        } else if (name == "finish") {
            finish(subject, *call[2].toInt(), call[3].isTrue());
        } else if (name == "step") {
            reply = m_machine->step();
        } else if (name == "advance") {
            m_machine->advance(std::stoll(subject));
        } else if (name == "seconds") {
            m_machine->advanceSeconds(*call[1].toDouble());
        } else if (name == "jump") {
            m_machine->jump(subject);
        } else if (const Result<Machine::Losses> losses =
                       name == "reload" ? reloadProgram(m_newest, subject) : m_machine->restore(subject)) {
            m_lines.push_back(lineWith("losses", Json::strings(*losses)));
        } else {
            m_lines.push_back(lineWith("error", losses.error().message));
            return std::nullopt;
        }
        return reply == Reply::Queued ? Json::Object() : lineWith("accepted", reply == Reply::Accepted);
    }

    const Trial& m_trial;
    /// The stubs go by the indices of the first version.
    std::shared_ptr<const Program> m_program;
    std::shared_ptr<const Program> m_newest;
    std::unique_ptr<GameMachine> m_machine;
    Stubs m_stubs;
    std::deque<Value> m_rolls;
    /// All that were started, oldest first.
    std::vector<std::pair<std::string, Task>> m_tasks;
    std::map<std::string, bool> m_instantOutcomes;
    std::map<std::string, HookId> m_hooks;
    Json::Array m_lines;
    Json::Array m_calls;
    Json::Array m_faults;
};

} // namespace

void takeLinesFromCpp(Trial& trial) {
    trial.lines = playInCpp(trial);
    for (Json& line : trial.lines) {
        if (const Json* error = line.find("error")) {
            line = Json::Object{{"error", gistOfSaveError(error->text())}};
        }
    }
}

Json::Array playInCpp(const Trial& trial) {
    Result<std::shared_ptr<const Program>> program = loadProgram(trial.exportText);
    const Json declarations = trial.declarations;
    if (const Json* variant = declarations.find("variant"); variant && program) {
        program = (*program)->variant(variant->text());
    }
    if (!program) {
        return {lineWith("error", program.error().message)};
    }
    return TrialPlayer(trial, *program).play();
}

} // namespace statewick::test

#include "core/import/xstate/xstate_source.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/xstate/xstate_code.h"
#include "core/import/xstate/xstate_functions.h"

#include <algorithm>

namespace statewick::importing {
namespace {

/// Writes a machine's config as JSON.
class ConfigWriter {
public:
    ConfigWriter(ScriptEvaluator& evaluator, XstateFunctions& functions)
        : m_evaluator(evaluator), m_functions(functions) {}

    Json state(const ScriptValue& config, const std::string& name, int depth) {
        // One level too deep is kept, so that the reader refuses it.
        return eachMember(
            depth > bounds::nesting + 1 ? m_evaluator.record({}) : config,
            [&](const std::string& key, const ScriptValue& value) -> Json {
                if (key == "states") {
                    return eachMember(value, [&](const std::string& child, const ScriptValue& inner) {
                        return state(inner, child, depth + 1);
                    });
                }
                if (isOneOf(key, {"entry", "onEntry", "exit", "onExit"})) {
                    return m_functions.actions(value, name + (key.ends_with("xit") ? " exit" : " entry"));
                }
                if (key == "on" || key == "after") {
                    return triggers(value, name, key == "after");
                }
                if (isOneOf(key, {"always", "onDone"}) ||
                    (key == "initial" && value.kind == ValueKind::Record)) {
                    return transitions(value, name + ' ' + key);
                }
                if (key == "invoke" || key == "activities") {
                    return eachItem(value, [&](const ScriptValue& each) { return invocation(each, name); });
                }
                if (key == "context") {
                    return eachMember(m_functions.resultOf(value),
                                      [&](const std::string& /*name*/, const ScriptValue& first) {
                                          return firstValue(first);
                                      });
                }
                return isOneOf(key, {"id", "initial", "target", "type", "history"}) ? names(value)
                                                                                    : data(value);
            });
    }

private:
    Json placed(Json json, const ScriptValue& value) const {
        json.setOffset(m_evaluator.offsetOf(value));
        return json;
    }

    void loseUnknown(const ScriptValue& value) { m_evaluator.lose(value, madeByCode(value.written())); }

    Json eachMember(const ScriptValue& value,
                    const std::function<Json(const std::string&, const ScriptValue&)>& convert) {
        const ScriptValue& record = value.result();
        Json::Object members;
        if (record.kind != ValueKind::Record && !record.isNothing()) {
            loseUnknown(value);
        }
        for (const ScriptMember& member :
             record.kind == ValueKind::Record ? record.parts : record.parts.first(0)) {
            if (member.isOpen) {
                loseUnknown(member.value);
            } else if (m_evaluator.spend(1 + member.key.size() / bounds::nesting)) {
                members.push_back(
                    {member.key, convert(member.key, member.value), m_evaluator.offsetOf(member.value)});
            }
        }
        return placed(std::move(members), value);
    }

    Json eachItem(const ScriptValue& value, const std::function<Json(const ScriptValue&)>& convert) {
        if (value.kind != ValueKind::List) {
            return value.isNothing() ? placed({}, value) : convert(value);
        }
        Json::Array items;
        for (const ScriptMember& item : value.parts) {
            if (item.isOpen) {
                loseUnknown(item.value);
            } else if (m_evaluator.spend()) {
                items.push_back(convert(item.value));
            }
        }
        return placed(std::move(items), value);
    }

    Json data(const ScriptValue& value) {
        return m_evaluator.dataOf(value, [](const ScriptValue& code) { return Json(code.written()); });
    }

    Json names(const ScriptValue& value) {
        return m_evaluator.dataOf(value, [this](const ScriptValue& code) {
            return Json(m_evaluator.nameOf(code).value_or(code.written()));
        });
    }

    Json firstValue(const ScriptValue& value) {
        return m_evaluator.dataOf(
            value, [](const ScriptValue& code) { return attemptInJson({}, {}, code.written(), false); });
    }

    Json triggers(const ScriptValue& value, const std::string& name, bool areDelays) {
        if (value.kind == ValueKind::List) {
            return transitions(value, name);
        }
        Json::Object members = eachMember(value, [&](const std::string& key, const ScriptValue& ways) {
                                   return transitions(ways, name + (areDelays ? " after " : " on ") + key);
                               }).members();
        for (Json::Member& member : members) {
            member.key = areDelays ? m_functions.delay(member.key) : member.key;
        }
        return placed(std::move(members), value);
    }

    Json transitions(const ScriptValue& value, const std::string& place) {
        return eachItem(value.result(), [&](const ScriptValue& each) {
            if (each.result().kind != ValueKind::Record) {
                return names(each);
            }
            return eachMember(each, [&](const std::string& key, const ScriptValue& part) {
                return key == "guard" || key == "cond"           ? m_functions.guard(part, place)
                       : key == "actions"                        ? m_functions.actions(part, place)
                       : key == "delay"                          ? Json(m_functions.delay(names(part).text()))
                       : isOneOf(key, {"target", "in", "event"}) ? names(part)
                                                                 : data(part);
            });
        });
    }

    Json invocation(const ScriptValue& value, const std::string& name) {
        const ScriptValue* id = value.find("id");
        const std::string place = id && id->scalar.isString() ? id->scalar.text() : name + " task";
        if (!value.result().find("src")) {
            return placed(m_functions.actor(value, place), value);
        }
        return eachMember(value, [&](const std::string& key, const ScriptValue& part) {
            return key == "src"                          ? Json(m_functions.actor(part, place))
                   : key == "input" || key == "data"     ? m_functions.arguments(part)
                   : key == "onDone" || key == "onError" ? transitions(part, name + ' ' + key)
                   : key == "id"                         ? names(part)
                                                         : data(part);
        });
    }

    ScriptEvaluator& m_evaluator;
    XstateFunctions& m_functions;
};

/// What the chain `setup(a).createMachine(b, c).provide(d)` gives the machine.
struct MachineCall {
    const ScriptValue* config = nullptr;
    const ScriptValue* context = nullptr;
    /// The later are over the earlier.
    std::vector<const ScriptValue*> options = {};
    std::optional<XstateVersion> version = {};
};

MachineCall machineCallOf(const ScriptValue& machine) {
    MachineCall call{machine.kind == ValueKind::Record ? &machine : nullptr};
    for (const ScriptValue* link = &machine.result(); link && link->kind == ValueKind::Call;
         link = link->receiver) {
        const std::string_view method = link->method();
        if (method == "createMachine" || method == "Machine") {
            call.config = &link->at(0).result();
            call.options.insert(call.options.begin(), &link->at(1));
        } else if (isOneOf(method, {"setup", "extend", "provide", "withConfig"})) {
            call.options.insert(call.options.begin(), &link->at(0));
        } else if (isOneOf(method, {"withContext", "createModel"}) && !call.context) {
            call.context = &link->at(0);
        }
        if (isOneOf(method, {"setup", "provide", "Machine", "withConfig", "withContext", "createModel"})) {
            call.version = isOneOf(method, {"setup", "provide"}) ? XstateVersion::Five : XstateVersion::Four;
        }
    }
    return call;
}

/// By what only one version has to import.
std::optional<XstateVersion> versionOfImports(const ScriptTokens& tokens) {
    for (TokenIndex at = 0; at < tokens.count(); ++at) {
        if (isOneOf(tokens[at].text,
                    {"createActor", "fromPromise", "fromCallback", "enqueueActions", "assertEvent"})) {
            return XstateVersion::Five;
        }
        if (isOneOf(tokens[at].text, {"interpret", "useInterpret", "InterpreterFrom", "Interpreter"})) {
            return XstateVersion::Four;
        }
    }
    return std::nullopt;
}

} // namespace

Result<ForeignMachine> readXstateSource(const ScriptValue& machine, ScriptEvaluator& evaluator,
                                        const ScriptTokens& tokens) {
    const MachineCall call = machineCallOf(machine);
    if (!call.config || call.config->kind != ValueKind::Record) {
        return errorAt(
            tokens.text(), evaluator.offsetOf(machine),
            phrase("this machine's states are made by code, are in another file or are cut short; give "
                   "the file that has them written out"));
    }
    std::vector<ScriptMember> members(call.config->parts.begin(), call.config->parts.end());
    if (call.context) {
        std::erase_if(members, [](const ScriptMember& member) { return member.key == "context"; });
        members.push_back({"context", *call.context});
    }
    ScriptValue config = evaluator.record(std::move(members));
    config.node = call.config->node;
    std::optional<XstateVersion> version = call.version;
    const auto write = [&] {
        XstateFunctions functions(evaluator, call.options, version.value_or(XstateVersion::Five));
        Json json = ConfigWriter(evaluator, functions).state(config, "machine", 0);
        version = version ? version : versionOfKeys(json);
        version = version ? version : functions.versionSeen();
        return json;
    };
    const std::vector<ForeignLoss> earlier = evaluator.losses();
    Json json = write();
    version = version ? version : versionOfImports(tokens);
    if (version == XstateVersion::Four && !call.version) {
        // Its functions were given the arguments of version 5.
        evaluator.resetLosses(earlier);
        json = write();
    }
    return readXstateConfig(json, tokens.text(), version, true);
}

} // namespace statewick::importing

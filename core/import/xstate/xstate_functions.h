#pragma once

#include "core/import/script/script_evaluator.h"
#include "core/import/xstate/xstate_version.h"

namespace statewick::importing {

/// Writes the guards, actions and other functions of a machine's source as the JSON that XstateCode reads.
/// `place` says where each is used, as `idle entry`, and names a game call that has to stand for it.
class XstateFunctions {
public:
    /// `options` are the records that implement names, the later over the earlier.
    XstateFunctions(ScriptEvaluator& evaluator, const std::vector<const ScriptValue*>& options,
                    XstateVersion version);

    Json guard(const ScriptValue& value, const std::string& place, int depth = 0);
    Json actions(const ScriptValue& value, const std::string& place, int depth = 0);
    /// A number, a name or `{{code}}`, as a key of `after` is.
    std::string delay(const std::string& key);
    /// The name of the task for an `invoke`'s `src`.
    std::string actor(const ScriptValue& source, const std::string& place);
    /// The params of a call, or the `input` of an actor.
    Json arguments(const ScriptValue& value);
    /// What a function gives for any context and event. Any other value gives itself.
    ScriptValue resultOf(const ScriptValue& value, const ScriptValue& params = {});

    /// The version that the params of the functions so far have pointed to.
    std::optional<XstateVersion> versionSeen() const { return m_versionSeen; }

private:
    const ScriptValue* implementation(std::string_view kind, const std::string& name) const;
    std::optional<std::string> formula(const ScriptValue& value) const;
    Json operand(const ScriptValue& value);
    Json placed(Json json, const ScriptValue& value) const;
    Json attempt(const ScriptValue& source, std::optional<Json> code, Json call, bool keepsName);
    Json inlineAttempt(const ScriptValue& source, std::optional<Json> code, const std::string& place);
    Json named(const ScriptValue& use, bool isGuard, int depth);
    std::optional<Json> guardCode(const ScriptValue& value, const ScriptValue& params,
                                  const std::string& place, int depth);
    std::optional<Json> actionCode(const ScriptValue& value, const ScriptValue& params,
                                   const std::string& place, int depth);
    /// The body of a function. With `assigns`, its result is what to assign.
    std::optional<Json> statements(const ScriptValue& body, const ScriptValue& params, bool assigns,
                                   int depth);
    std::optional<Json> assignment(const ScriptValue& changes, const ScriptValue& params);
    /// Each part of an object in the context is a variable. False, with nothing added, unless all parts are
    /// known.
    bool addNewValues(const ScriptValue& changes, const std::string& object, const ScriptValue& params,
                      Json::Object& members);
    std::optional<Json> sending(const ScriptValue& call, const ScriptValue& params);

    ScriptEvaluator& m_evaluator;
    XstateVersion m_version;
    std::optional<XstateVersion> m_versionSeen;
    std::map<std::pair<std::string_view, std::string>, const ScriptValue*> m_implementations;
    NamesOfTexts m_callNames;
};

} // namespace statewick::importing

#include "core/import/xstate/xstate_functions.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/suggest.h"
#include "core/import/xstate/xstate_code.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::importing {
namespace {

/// Of guards in guards, and of branches in branches.
constexpr int deepestFunction = bounds::nesting / 5;

Json asCode(const std::string& formula) {
    return "{{" + formula + "}}";
}

/// The name of one of XState's own functions, such as `assign`; or empty.
std::string_view helperOf(const ScriptValue& value) {
    return value.kind == ValueKind::Call && !value.isOfOtherModule ? value.method() : "";
}

/// `idleOnJump` for `IDLE on JUMP`.
std::string nameOfPlace(const std::string& place) {
    std::vector<std::string> words = split(place, ' ');
    for (std::string& word : words) {
        const bool shouts = std::ranges::none_of(word, [](char byte) { return byte >= 'a' && byte <= 'z'; });
        word = shouts ? withReplaced(lowerCaseAscii(word), "_", " ") : word;
    }
    return identifierFrom(join(words, " "));
}

/// `send DEATH to FOX`, for a call that another machine is to hear of.
std::string wordsOfSending(const ScriptValue& call) {
    std::string words(call.method());
    for (const ScriptMember& argument : call.parts) {
        const ScriptValue* type = argument.value.find("type");
        const ScriptValue* recipient = argument.value.find("to");
        words += recipient ? " to " : " ";
        words += (type ? *type : recipient ? *recipient : argument.value).scalar.text();
    }
    return std::string(trimmed(words));
}

/// Version 4 passes `(context, event)`, and version 5 `({context, event}, params)`.
std::optional<XstateVersion> versionOfParams(const ScriptNode& function) {
    const ScriptNode& first = function.children[0];
    const auto isOfVersion5 = [](const ScriptNode& part) {
        return !part.children.empty() &&
               isOneOf(part.children[0].literal.text(), {"context", "event", "self", "spawn", "input"});
    };
    if (first.kind == ScriptNode::Kind::Object) {
        return std::ranges::any_of(first.children, isOfVersion5) ? XstateVersion::Five : XstateVersion::Four;
    }
    const bool takesEvent =
        function.children.size() > 2 && isOneOf(function.children[1].text, {"e", "ev", "evt", "event"});
    return takesEvent || isOneOf(first.text, {"c", "ctx", "context"}) ? std::optional(XstateVersion::Four)
                                                                      : std::nullopt;
}

} // namespace

XstateFunctions::XstateFunctions(ScriptEvaluator& evaluator, const std::vector<const ScriptValue*>& options,
                                 XstateVersion version)
    : m_evaluator(evaluator), m_version(version) {
    for (const ScriptValue* each : options) {
        for (const std::string_view kind :
             {"guards", "actions", "delays", "actors", "services", "activities"}) {
            const ScriptValue* record = each->find(kind);
            for (const ScriptMember& member : record && record->kind == ValueKind::Record
                                                  ? record->parts
                                                  : std::span<const ScriptMember>()) {
                m_implementations[{isOneOf(kind, {"services", "activities"}) ? "actors" : kind, member.key}] =
                    &member.value;
                m_callNames.reserve(member.key);
            }
        }
    }
}

const ScriptValue* XstateFunctions::implementation(std::string_view kind, const std::string& name) const {
    const auto found = m_implementations.find({kind, name});
    return found == m_implementations.end() ? nullptr : found->second;
}

ScriptValue XstateFunctions::resultOf(const ScriptValue& value, const ScriptValue& params) {
    if (value.kind != ValueKind::Function) {
        return value;
    }
    m_versionSeen = m_versionSeen ? m_versionSeen : versionOfParams(*value.node);
    const ScriptValue context{.kind = ValueKind::Formula, .text = "context"};
    const ScriptValue event{.kind = ValueKind::Formula, .text = "event"};
    if (m_version == XstateVersion::Four) {
        return m_evaluator.apply(value, {context, event, {}});
    }
    return m_evaluator.apply(
        value, {m_evaluator.record({{"context", context}, {"event", event}, {{}, {}, true}}), params});
}

/// A function from elsewhere becomes a game call of its name, which a named guard or action must not have
/// too.
std::optional<std::string> XstateFunctions::formula(const ScriptValue& value) const {
    std::optional<std::string> text = formulaOf(value);
    for (std::size_t bracket = text ? text->find('(') : std::string::npos; bracket != std::string::npos;
         bracket = text->find('(', bracket + 1)) {
        const std::size_t start = bracket == 0 ? 0 : text->find_last_of(" (", bracket - 1) + 1;
        const std::string callee = text->substr(start, bracket - start);
        if (!callee.empty() && (implementation("guards", callee) || implementation("actions", callee))) {
            return std::nullopt;
        }
    }
    return text;
}

Json XstateFunctions::placed(Json json, const ScriptValue& value) const {
    json.setOffset(m_evaluator.offsetOf(value));
    return json;
}

/// What is no formula is a list, which no argument can be.
Json XstateFunctions::operand(const ScriptValue& value) {
    const std::optional<std::string> text = formula(value);
    m_evaluator.spend((text ? text->size() : value.written().size()) / bounds::nesting);
    return placed(text ? asCode(*text) : Json(Json::Array{value.written()}), value);
}

Json XstateFunctions::arguments(const ScriptValue& value) {
    const ScriptValue given = resultOf(value);
    if (given.kind != ValueKind::Record) {
        return given.isNothing() ? Json() : operand(given);
    }
    Json::Object members;
    for (const ScriptMember& member :
         m_evaluator.spend(given.parts.size()) ? given.parts : given.parts.first(0)) {
        members.push_back({member.isOpen ? "..." : member.key,
                           operand(member.isOpen ? ScriptValue{.node = member.value.node} : member.value),
                           m_evaluator.offsetOf(member.value)});
    }
    return placed(std::move(members), value);
}

Json XstateFunctions::attempt(const ScriptValue& source, std::optional<Json> code, Json call,
                              bool keepsName) {
    const std::string written =
        m_evaluator.spend(1 + source.written().size() / bounds::nesting) ? source.written() : "";
    return placed(attemptInJson(std::move(code), std::move(call), written, keepsName), source);
}

Json XstateFunctions::inlineAttempt(const ScriptValue& source, std::optional<Json> code,
                                    const std::string& place) {
    const auto asWritten = [](const ScriptValue& code) { return Json(code.written()); };
    // The same code gets the same name, unless it may name other things around it.
    const Json arguments = m_evaluator.dataOf({.kind = ValueKind::List, .parts = source.parts}, asWritten);
    const std::string identity =
        fmt::format("{} {} {} {}", source.label, source.written(), fmt::ptr(source.scope), toText(arguments));
    const bool isUnknown = source.kind == ValueKind::Unknown && !source.text.empty();
    const std::string wanted = !source.label.empty() ? std::string(source.label)
                               : isUnknown           ? source.guess
                                                     : nameOfPlace(place);
    return attempt(source, std::move(code),
                   Json::Object{{"type", m_callNames.nameFor(isUnknown ? source.text : identity, wanted)}},
                   !source.label.empty());
}

/// `"name"`, or `{type: "name", params: {...}}`.
Json XstateFunctions::named(const ScriptValue& use, bool isGuard, int depth) {
    const std::string name = m_evaluator.nameOf(use.find("type") ? *use.find("type") : use).value_or("");
    const ScriptValue* params = use.find("params");
    Json call = placed(Json::Object{{"type", name}}, use);
    if (params) {
        call.add("params", arguments(*params));
    }
    // Version 4 has them beside the type.
    const Json others = use.kind == ValueKind::Record && !params ? arguments(use) : Json();
    for (const Json::Member& member : others.members()) {
        if (member.key != "type") {
            call.add(member.key, member.value);
        }
    }
    const ScriptValue* code = implementation(isGuard ? "guards" : "actions", name);
    if (!code) {
        return call;
    }
    const ScriptValue given = params ? resultOf(*params) : ScriptValue();
    const bool keepsName = call.members().size() == 1;
    return attempt(
        *code, isGuard ? guardCode(*code, given, name, depth + 1) : actionCode(*code, given, name, depth + 1),
        std::move(call), keepsName);
}

Json XstateFunctions::guard(const ScriptValue& value, const std::string& place, int depth) {
    if (value.isNothing() || value.scalar.isBool()) {
        return placed(value.scalar, value);
    }
    const bool isText = value.scalar.isString() && !implementation("guards", value.scalar.text());
    if (isText || value.scalar.isString() || value.find("type")) {
        return isText ? placed(value.scalar, value) : named(value, true, depth);
    }
    return inlineAttempt(value, guardCode(value, {}, place, depth), place + " guard");
}

std::optional<Json> XstateFunctions::guardCode(const ScriptValue& value, const ScriptValue& params,
                                               const std::string& place, int depth) {
    const std::string_view helper = helperOf(value);
    if (depth > deepestFunction || !m_evaluator.spend()) {
        return std::nullopt;
    }
    if (value.scalar.isString() || value.find("type")) {
        return guard(value, place, depth + 1);
    }
    if (helper == "stateIn") {
        const auto name = [this](const ScriptValue& each) {
            return Json(m_evaluator.nameOf(each).value_or(""));
        };
        return Json::Object{{"type", "stateIn"}, {"stateValue", m_evaluator.dataOf(value.at(0), name)}};
    }
    if (helper == "not" || (isOneOf(helper, {"and", "or"}) && value.at(0).kind == ValueKind::List)) {
        Json::Array operands;
        for (const ScriptMember& each : helper == "not" ? value.parts : value.at(0).parts) {
            operands.push_back(
                guard(each.isOpen ? ScriptValue{.node = each.value.node} : each.value, place, depth + 1));
        }
        return Json::Object{{"type", helper}, {"guards", std::move(operands)}};
    }
    const std::optional<std::string> text =
        value.kind == ValueKind::Function ? formula(resultOf(value, params)) : std::nullopt;
    return text ? std::optional(placed(asCode(*text), value)) : std::nullopt;
}

Json XstateFunctions::actions(const ScriptValue& value, const std::string& place, int depth) {
    if (value.isNothing() || !m_evaluator.spend()) {
        return {};
    }
    if (value.kind == ValueKind::List && depth <= deepestFunction) {
        Json::Array list;
        for (const ScriptMember& each : value.parts) {
            const Json inner = actions(each.value, place, depth + 1);
            std::ranges::copy(oneOrMany(&inner), std::back_inserter(list));
        }
        return list;
    }
    const bool isText = value.scalar.isString() && !implementation("actions", value.scalar.text());
    if (isText || value.scalar.isString() || value.find("type")) {
        return isText ? placed(value.scalar, value) : named(value, false, depth);
    }
    const bool sends = isOneOf(helperOf(value), {"send", "sendTo", "sendParent", "forwardTo", "respond",
                                                 "emit", "spawnChild", "stop", "stopChild"});
    return inlineAttempt(value, actionCode(value, {}, place, depth), sends ? wordsOfSending(value) : place);
}

std::optional<Json> XstateFunctions::actionCode(const ScriptValue& value, const ScriptValue& params,
                                                const std::string& place, int depth) {
    const std::string_view helper = helperOf(value);
    if (depth > deepestFunction || !m_evaluator.spend()) {
        return std::nullopt;
    }
    if (value.kind == ValueKind::Function || helper == "assign") {
        return statements(resultOf(helper == "assign" ? value.at(0) : value, params), params,
                          helper == "assign", depth);
    }
    if (helper == "raise" || helper == "send") {
        return sending(value, params);
    }
    if (helper == "cancel" && value.at(0).scalar.isString()) {
        return Json::Object{{"type", "xstate.cancel"}, {"id", value.at(0).scalar}};
    }
    if (helper == "log" && !value.parts.empty()) {
        return Json::Object{{"type", "xstate.log"},
                            {"value", operand(resultOf(value.at(0), params))},
                            {"label", value.at(1).scalar.text()}};
    }
    if (helper != "choose" || value.at(0).kind != ValueKind::List) {
        return std::nullopt;
    }
    Json::Array branches;
    for (const ScriptMember& each : value.at(0).parts) {
        const ScriptValue* test = each.value.find(each.value.find("cond") ? "cond" : "guard");
        const ScriptValue* block = each.value.find("actions");
        if (!block) {
            return std::nullopt;
        }
        branches.emplace_back(Json::Object{{"cond", test ? guard(*test, place, depth + 1) : Json(true)},
                                           {"actions", actions(*block, place, depth + 1)}});
    }
    return Json::Object{{"type", "xstate.choose"}, {"conds", std::move(branches)}};
}

std::optional<Json> XstateFunctions::statements(const ScriptValue& body, const ScriptValue& params,
                                                bool assigns, int depth) {
    Json::Array list;
    const auto add = [&](const std::optional<Json>& more) {
        std::ranges::copy(oneOrMany(more ? &*more : nullptr), std::back_inserter(list));
        return more.has_value();
    };
    if (depth > deepestFunction || !m_evaluator.spend()) {
        return std::nullopt;
    }
    const ScriptValue* last = &body;
    for (; last->kind == ValueKind::Sequence; last = &last->at(1)) {
        if (!add(statements(last->at(0), params, false, depth + 1))) {
            return std::nullopt;
        }
    }
    std::optional<Json> end;
    if (const std::optional<std::string> test =
            last->kind == ValueKind::Branch ? formula(last->at(0)) : std::nullopt) {
        const std::optional<Json> yes = statements(last->at(1), params, assigns, depth + 1);
        const std::optional<Json> no = statements(last->at(2), params, assigns, depth + 1);
        if (yes && no) {
            const bool isTurned = yes->items().empty();
            Json::Array branches{Json::Object{{"cond", asCode(isTurned ? '!' + *test : *test)},
                                              {"actions", isTurned ? *no : *yes}}};
            if (!isTurned && !no->items().empty()) {
                branches.emplace_back(Json::Object{{"actions", *no}});
            }
            end = Json::Object{{"type", "xstate.choose"}, {"conds", std::move(branches)}};
        }
    } else if (assigns) {
        end = assignment(*last, params);
    } else if (const std::optional<std::string> call =
                   last->kind == ValueKind::Call ? formula(*last) : std::nullopt) {
        end = placed(asCode(*call), *last);
    } else if (last->kind == ValueKind::Scalar) {
        end = Json();
    }
    return add(end) ? std::optional<Json>(std::move(list)) : std::nullopt;
}

std::optional<Json> XstateFunctions::assignment(const ScriptValue& changes, const ScriptValue& params) {
    if (changes.kind == ValueKind::Formula && changes.text == "context") {
        return Json();
    }
    Json::Object members;
    if (!addNewValues(changes, {}, params, members)) {
        return std::nullopt;
    }
    return members.empty() ? Json()
                           : Json::Object{{"type", "xstate.assign"}, {"assignment", std::move(members)}};
}

bool XstateFunctions::addNewValues(const ScriptValue& changes, const std::string& object,
                                   const ScriptValue& params, Json::Object& members) {
    const std::string oldValues =
        object.empty() ? "context" : "context." + withReplaced(object, ".", partMark);
    const auto isUnknown = [&](const ScriptMember& member) {
        return member.isOpen && (&member != changes.parts.data() || member.value.kind != ValueKind::Formula ||
                                 member.value.text != oldValues);
    };
    if (changes.kind != ValueKind::Record || !m_evaluator.spend(changes.parts.size()) ||
        std::ranges::any_of(changes.parts, isUnknown) || std::ranges::count(object, '.') > deepestFunction ||
        (!object.empty() && changes.parts.empty())) {
        return false;
    }
    for (const ScriptMember& member : changes.parts) {
        const std::string key = object.empty() ? member.key : fmt::format("{}.{}", object, member.key);
        const ScriptValue value =
            member.isOpen || !object.empty() ? member.value : resultOf(member.value, params);
        if (!member.isOpen && !addNewValues(value, key, params, members)) {
            const std::string name =
                m_callNames.nameFor(key + ' ' + member.value.written(), prefixedName("assign", key));
            const std::optional<std::string> text = formula(value);
            members.push_back({key,
                               attempt(member.value, text ? std::optional(asCode(*text)) : std::nullopt,
                                       Json::Object{{"type", name}}, false),
                               m_evaluator.offsetOf(member.value)});
        }
    }
    return true;
}

std::optional<Json> XstateFunctions::sending(const ScriptValue& call, const ScriptValue& params) {
    const ScriptValue sent = resultOf(call.at(0), params);
    const ScriptValue& options = call.at(1);
    const std::optional<std::string> name = m_evaluator.nameOf(sent.find("type") ? *sent.find("type") : sent);
    if (!name || options.find("to") || (call.parts.size() > 1 && options.kind != ValueKind::Record)) {
        return std::nullopt;
    }
    Json event = Json::Object{{"type", *name}};
    const Json given = sent.kind == ValueKind::Record ? arguments(sent) : Json();
    for (const Json::Member& member : given.members()) {
        if (member.key != "type") {
            event.add(member.key, member.value);
        }
    }
    Json json = Json::Object{{"type", fmt::format("xstate.{}", call.method())}, {"event", std::move(event)}};
    if (const ScriptValue* wait = options.find("delay")) {
        const std::optional<std::string> key = m_evaluator.nameOf(*wait);
        const std::optional<std::string> text = formula(resultOf(*wait, params));
        if (!key && !text) {
            return std::nullopt;
        }
        json.add("delay", key ? Json(delay(*key)) : asCode(*text));
    }
    if (const ScriptValue* id = options.find("id")) {
        json.add("id", m_evaluator.nameOf(*id).value_or(""));
    }
    return json;
}

std::string XstateFunctions::delay(const std::string& key) {
    const ScriptValue* code = implementation("delays", key);
    const std::optional<std::string> text = code ? formula(resultOf(*code)) : std::nullopt;
    if (code && !text) {
        m_evaluator.lose(
            *code, phrase("the delay {} cannot be translated, so the game is asked for it; supply that call",
                          quote(key)));
    }
    return text ? asCode(*text).text() : key;
}

std::string XstateFunctions::actor(const ScriptValue& source, const std::string& place) {
    const ScriptValue& reference = source.find("type") ? *source.find("type") : source;
    const bool isNamed = reference.scalar.isString();
    const std::string wanted = !reference.label.empty()   ? std::string(reference.label)
                               : !reference.guess.empty() ? reference.guess
                                                          : nameOfPlace(place);
    std::string name = isNamed ? reference.scalar.text() : m_callNames.nameFor(reference.written(), wanted);
    if (const ScriptValue* code = isNamed ? implementation("actors", name) : &source) {
        m_evaluator.lose(
            *code,
            phrase("the code of the actor {} is left out, and the game does its work; supply that call",
                   quote(name)));
    }
    return name;
}

} // namespace statewick::importing

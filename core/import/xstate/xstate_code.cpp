#include "core/import/xstate/xstate_code.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/lexer.h"
#include "core/import/code/code_reader.h"
#include "core/import/diagram/label_reader.h"
#include "core/import/model/words.h"
#include "core/import/script/script_value.h"

#include <algorithm>
#include <unordered_set>

namespace statewick::importing {
namespace {

constexpr int deepestCombination = bounds::nesting / 2;

/// Under the key itself, as version 4 has it, or under `params`.
const Json* settingOf(const Json& json, std::string_view key) {
    const Json* params = json.find("params");
    const Json* own = json.find(key);
    return own || !params ? own : params->find(key);
}

/// The code in a text that is more than a name: `{{…}}`, or anything that reads the context or the event.
std::optional<std::string_view> codeIn(std::string_view text) {
    if (text.starts_with("{{") && text.ends_with("}}")) {
        return text.substr(2, text.size() - 4);
    }
    for (const std::string_view object : {"context.", "ctx.", "event."}) {
        for (std::size_t at = text.find(object); at != std::string_view::npos;
             at = text.find(object, at + 1)) {
            const std::size_t end = at + object.size();
            if ((at == 0 || (!isWordByte(text[at - 1]) && text[at - 1] != '.')) && end < text.size() &&
                isWordByte(text[end])) {
                // The body of an arrow function, whose params can only be the context and the event.
                const std::size_t arrow = text.find("=>");
                return arrow < at ? text.substr(arrow + 2) : text;
            }
        }
    }
    return text.find("=>") == std::string_view::npos ? std::nullopt : std::optional(text);
}

constexpr std::string_view attemptType = "statewick.attempt";

/// A name that is only a place in Stately's editor, as `inline:door.shut#open[-1]#guard`.
bool isInlineName(std::string_view name) {
    return name.starts_with("inline:");
}

/// In a machine's source, what is not in the file becomes a call of the game, which is listed.
void settleNamesOfSource(ForeignCode& code, std::size_t offset) {
    std::ranges::for_each(code.children,
                          [offset](ForeignCode& child) { settleNamesOfSource(child, offset); });
    if (code.kind == CodeShape::Name) {
        code.name = withReplaced(code.name, partMark, ".");
    } else if (code.kind == CodeShape::Call) {
        const std::string name = code.name;
        code = ForeignCode{CodeShape::Attempt,
                           {},
                           {{CodeShape::Unreadable, phrase("{} is not in this file", quote(name))},
                            std::move(code)}}
                   .readFrom(name, offset);
    }
}

bool readsAnyOf(const ForeignCode& code, const std::string& variable) {
    return (code.kind == CodeShape::Name && code.name == variable) ||
           std::ranges::any_of(code.children,
                               [&](const ForeignCode& child) { return readsAnyOf(child, variable); });
}

struct NewValue {
    const Json::Member* member;
    ForeignCode value;
};

/// XState works out every value before it assigns any. Statements in a row do so if each variable is written
/// after all that read it.
void putReadersFirst(std::vector<NewValue>& values) {
    for (auto next = values.begin(); next != values.end() && values.size() <= bounds::nesting; ++next) {
        const auto free = std::find_if(next, values.end(), [&](const NewValue& each) {
            return std::none_of(next, values.end(), [&](const NewValue& other) {
                return &other != &each && readsAnyOf(other.value, each.member->key);
            });
        });
        if (free != values.end()) {
            std::rotate(next, free, free + 1);
        }
    }
}

} // namespace

Json attemptInJson(std::optional<Json> code, Json call, const std::string& written, bool keepsName) {
    Json json = Json::Object{
        {"type", attemptType}, {"written", written}, {"call", std::move(call)}, {"keepsName", keepsName}};
    if (code) {
        json.add("code", std::move(*code));
    }
    return json;
}

bool isAttempt(const Json& json) {
    return textUnder(json, "type") == attemptType;
}

ForeignCode XstateCode::codeFrom(std::string_view text, CodeKind kind, std::size_t offset) const {
    ForeignCode code =
        (kind == CodeKind::Block ? readStatements : readExpression)(text, Dialect::Xstate, offset);
    if (m_isOfSource) {
        settleNamesOfSource(code, offset);
    }
    return code;
}

ForeignCode XstateCode::valueFrom(const Json& json) const {
    if (const std::optional<std::string_view> code =
            json.isString() && !m_machine.own ? codeIn(json.text()) : std::nullopt) {
        return codeFrom(*code, CodeKind::Expression, json.offset());
    }
    if (json.isNull() && m_machine.own) {
        // Statewick's own export gives only plain values, of which null is an agent.
        return {CodeShape::BuiltIn, "nobody"};
    }
    const std::optional<Value> value = scalarOf(json);
    return value ? ForeignCode::of(*value) : ForeignCode::unreadable(toText(json), json.offset());
}

/// Stately gives the guards of one event the same place, though each has its own code.
std::string XstateCode::withoutInlineMark(std::string_view name) {
    return takeSign(name, "inline:") ? m_inlineNames.take(withReplaced(name, "[-1]", ""), " ")
                                     : std::string(name);
}

ForeignCode XstateCode::attempt(const Json& json, ForeignCode code, NoteOwner owner) {
    const Json& use = valueUnder(json, "call");
    ForeignCode both{CodeShape::Attempt,
                     valueUnder(json, "keepsName").isTrue() ? textUnder(use, "type") : ""};
    // An assignment stays one, so that its variable is known to change.
    both.children.push_back(json.find("code") || code.kind == CodeShape::Assign
                                ? std::move(code)
                                : ForeignCode{CodeShape::Unreadable});
    both.children.push_back(namedCall(use, owner));
    return std::move(both).readFrom(textUnder(json, "written"), json.offset());
}

ForeignCode XstateCode::assignments(const Json& json) {
    const Json* changes = settingOf(json, "assignment");
    changes = changes ? changes : json.find("params");
    if (!changes || !changes->isObject()) {
        return {CodeShape::Unreadable};
    }
    std::vector<NewValue> values;
    for (const Json::Member& member : changes->members()) {
        const Json& value = isAttempt(member.value) ? valueUnder(member.value, "code") : member.value;
        const std::optional<std::string_view> code = codeIn(value.text());
        values.push_back({&member, code ? codeFrom(*code, CodeKind::Expression, member.value.offset())
                                        : valueFrom(value)});
    }
    putReadersFirst(values);
    ForeignCode block{CodeShape::Block};
    std::unordered_set<std::string> assigned;
    for (const auto& [member, source] : values) {
        bool readsNewValue = false;
        forEachPart(source, [&](const ForeignCode& part) {
            readsNewValue = readsNewValue || (part.kind == CodeShape::Name && assigned.contains(part.name));
        });
        ForeignCode statement =
            readsNewValue ? ForeignCode{CodeShape::Unreadable} : ForeignCode::assignment(member->key, source);
        block.children.push_back(isAttempt(member->value)
                                     ? attempt(member->value, std::move(statement), {})
                                     : std::move(statement).readFrom(
                                           member->key + ": " + toText(member->value), member->keyOffset));
        assigned.insert(member->key);
    }
    // A call of the game that stands for one must see the old values.
    std::stable_partition(block.children.begin(), block.children.end(), [](const ForeignCode& each) {
        const ForeignCode& code = each.kind == CodeShape::Attempt ? each.children[0] : each;
        return code.kind != CodeShape::Assign || code.children[1].kind == CodeShape::Unreadable;
    });
    return block;
}

ForeignCode XstateCode::ownCode(const Json& name, CodeKind kind) const {
    return m_machine.own && name.isString() ? m_machine.own->code(name.text(), kind, name.offset())
                                            : ForeignCode();
}

ForeignCode XstateCode::delay(const std::string& text, std::size_t offset) const {
    if (!text.empty() && isDigit(text[0])) {
        if (ForeignCode time = readExpression(text, Dialect::Xstate, offset);
            time.kind == CodeShape::Literal) {
            return time;
        }
    }
    if (ForeignCode own = ownCode(text, CodeKind::Expression)) {
        return own;
    }
    const std::optional<std::string_view> code = codeIn(text);
    return code ? codeFrom(*code, CodeKind::Expression, offset)
                : ForeignCode{CodeShape::Call, text}.readFrom(text, offset);
}

void XstateCode::addArguments(ForeignCode& code, const Json& object, NoteOwner owner, bool skipsType) {
    DistinctNames names;
    for (const auto& [name, value, offset] : object.members()) {
        if (skipsType && name == "type") {
            continue;
        }
        ForeignCode argument = valueFrom(value);
        if (argument.kind == CodeShape::Unreadable) {
            m_machine.lose(
                owner, value.offset(),
                phrase("the param {} of {} is left out, as an argument is a bool, a number or a string; "
                       "keep it in the game",
                       quote(name), quote(code.name)),
                argument.written);
        } else {
            code.children.push_back(ForeignCode::holding(
                CodeShape::Argument,
                names.take(code.kind == CodeShape::Call ? identifierFrom(name) : paramNameFrom(name), ""),
                std::move(argument)));
        }
    }
}

ForeignCode XstateCode::call(const std::string& name, const Json* params, NoteOwner owner) {
    ForeignCode code{CodeShape::Call, withoutInlineMark(name)};
    if (params && params->isObject()) {
        addArguments(code, *params, owner, false);
    } else if (params && !params->isNull()) {
        Json named = Json::Object{{"value", *params, params->offset()}};
        addArguments(code, named, owner, false);
    }
    return code;
}

ForeignCode XstateCode::namedCall(const Json& json, NoteOwner owner) {
    const std::string& type = json.isString() ? json.text() : textUnder(json, "type");
    if (type.empty() || type.starts_with("xstate.")) {
        // What version 4 makes of a guard's name.
        const std::string& name = textUnder(json, "name");
        return type == "xstate.guard" && !name.empty() ? call(name, nullptr, owner)
                                                       : ForeignCode{CodeShape::Unreadable};
    }
    ForeignCode code = call(type, json.find("params"), owner);
    if (!json.find("params")) {
        addArguments(code, json, owner, true);
    }
    return code;
}

ForeignCode XstateCode::isIn(const Json& value, StateNumber scope) const {
    ForeignCode code;
    if (value.isString()) {
        const StateNumber state = m_tree.below(scope, value.text());
        code = state > topState ? ForeignCode::isIn(state) : ForeignCode();
    }
    for (const auto& [key, inner, offset] : value.members()) {
        const StateNumber state = m_tree.below(scope, key);
        const bool isLeaf = inner.isObject() && inner.members().empty();
        if (state <= topState) {
            code.require({CodeShape::Unreadable});
        } else {
            code.require(isLeaf ? ForeignCode::isIn(state) : isIn(inner, state));
        }
    }
    return code ? code : ForeignCode::unreadable(toText(value), value.offset());
}

ForeignCode XstateCode::guard(const Json& json, NoteOwner owner, int depth) {
    if (ForeignCode own = ownCode(json, CodeKind::Expression)) {
        return own;
    }
    if (const std::optional<std::string_view> code = json.isString() ? codeIn(json.text()) : std::nullopt) {
        return codeFrom(*code, CodeKind::Expression, json.offset());
    }
    if (isAttempt(json) && depth < bounds::nesting) {
        return attempt(json, guard(valueUnder(json, "code"), owner, depth + 1), owner);
    }
    // People type a condition where Stately asks for a name.
    if (const std::string& name = json.isString() ? json.text() : textUnder(json, "type");
        hasSigns(name) && !isInlineName(name) && (json.isString() || json.members().size() == 1)) {
        return readGuardText(name, json.offset());
    }
    std::string_view type = textUnder(json, "type");
    takeSign(type, "xstate.");
    const Json* operands = settingOf(json, "guards");
    operands = operands ? operands : settingOf(json, "guard");
    const Json* state = settingOf(json, "stateValue");
    ForeignCode code;
    if (json.isBool()) {
        code = ForeignCode::of(json.isTrue());
    } else if (type == "stateIn" && state) {
        code = isIn(*state, topState);
    } else if ((type == "and" || type == "or" || type == "not") && !oneOrMany(operands).empty() &&
               depth < deepestCombination) {
        code = {CodeShape::Binary, type == "or" ? "||" : "&&"};
        for (const Json& operand : oneOrMany(operands)) {
            code.children.push_back(guard(operand, owner, depth + 1));
        }
        code = code.children.size() == 1 ? ForeignCode(code.children[0]) : code;
        code = type == "not" ? ForeignCode::holding(CodeShape::Unary, "!", code) : code;
    } else {
        code = namedCall(json, owner);
    }
    return std::move(code).readFrom(json.isString() ? json.text() : toText(json), json.offset());
}

ForeignCode XstateCode::actions(const Json* json, NoteOwner owner, int depth) {
    ForeignCode block;
    for (const Json& each : oneOrMany(json)) {
        ForeignCode code = action(each, owner, depth);
        block.append(
            code.kind == CodeShape::Attempt
                ? std::move(code)
                : std::move(code).readFrom(each.isString() ? each.text() : toText(each), each.offset()));
    }
    return block;
}

ForeignCode XstateCode::action(const Json& json, NoteOwner owner, int depth) {
    if (ForeignCode own = ownCode(json, CodeKind::Block)) {
        return own;
    }
    if (const std::optional<std::string_view> code = json.isString() ? codeIn(json.text()) : std::nullopt) {
        return codeFrom(*code, CodeKind::Block, json.offset());
    }
    if (isAttempt(json) && depth < bounds::nesting) {
        ForeignCode block{CodeShape::Block};
        block.append(actions(json.find("code"), owner, depth + 1));
        return attempt(json, std::move(block), owner);
    }
    if (hasSigns(json.text()) && !isInlineName(json.text())) {
        return readActionText(json.text(), json.offset());
    }
    const std::string& type = textUnder(json, "type");
    if (type == "xstate.assign") {
        return assignments(json);
    }
    if (type == "xstate.raise" || type == "xstate.send") {
        return event(json, type == "xstate.raise", owner);
    }
    if (type == "xstate.choose" && depth < deepestCombination) {
        return choice(json, owner, depth);
    }
    for (const char* key : {"sendId", "id"}) {
        if (const Json* id = settingOf(json, key); id && type == "xstate.cancel") {
            return {CodeShape::Cancel, id->text()};
        }
    }
    for (const char* key : {"expr", "value"}) {
        if (const Json* value = settingOf(json, key); value && type == "xstate.log") {
            return ForeignCode::holding(CodeShape::Log, textUnder(json, "label"), valueFrom(*value));
        }
    }
    return namedCall(json, owner);
}

ForeignCode XstateCode::event(const Json& json, bool isRaise, NoteOwner owner) {
    const Json* sent = settingOf(json, "event");
    const Json* recipient = settingOf(json, "to");
    if (!sent || (recipient && !recipient->isNull())) {
        return {CodeShape::Unreadable};
    }
    const Json* wait = settingOf(json, "delay");
    const bool isDelayed = wait && !wait->isNull();
    ForeignCode code{isRaise && !isDelayed ? CodeShape::Raise : CodeShape::Send,
                     sent->isString() ? sent->text() : textUnder(*sent, "type")};
    addArguments(code, *sent, owner, true);
    if (isDelayed) {
        code.children.push_back(
            ForeignCode::holding(CodeShape::After, {}, delay(wait->text(), wait->offset())));
        if (const Json* id = settingOf(json, "id"); id && !id->text().empty()) {
            code.children.push_back({CodeShape::Label, id->text()});
        }
    }
    return code;
}

ForeignCode XstateCode::choice(const Json& json, NoteOwner owner, int depth) {
    ForeignCode code{CodeShape::If};
    for (const Json& branch : oneOrMany(settingOf(json, "conds"))) {
        const Json* condition = branch.find(branch.find("cond") ? "cond" : "guard");
        const bool isElse = (!condition || condition->isTrue()) && !code.children.empty();
        if (!isElse) {
            code.children.push_back(condition ? guard(*condition, owner) : ForeignCode::of(true));
        }
        code.children.push_back(
            ForeignCode::holding(CodeShape::Block, {}, actions(branch.find("actions"), owner, depth + 1)));
        if (isElse) {
            break;
        }
    }
    return code.children.empty() ? ForeignCode{CodeShape::Unreadable} : code;
}

} // namespace statewick::importing

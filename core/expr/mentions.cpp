#include "core/expr/mentions.h"

#include "core/expr/parser.h"

#include <algorithm>

namespace statewick {
namespace {

void collectMentions(const Syntax& syntax, std::vector<Mention>& mentions) {
    switch (syntax.kind) {
    case Syntax::Kind::Name:
    case Syntax::Kind::Call:
        mentions.push_back({Mention::Kind::Declaration, syntax.name, syntax.nameSpan});
        break;
    case Syntax::Kind::InState:
        mentions.push_back({Mention::Kind::State, syntax.name, syntax.nameSpan});
        break;
    case Syntax::Kind::Raise:
    case Syntax::Kind::Send:
        mentions.push_back({Mention::Kind::Event, syntax.name, syntax.nameSpan});
        break;
    case Syntax::Kind::EventField:
        mentions.push_back({Mention::Kind::Param, syntax.name, syntax.nameSpan});
        break;
    default:
        break;
    }
    const auto isEventName = [](const Syntax& operand) {
        return operand.kind == Syntax::Kind::EventField && operand.name == "name";
    };
    const bool comparesEventName = syntax.kind == Syntax::Kind::Binary &&
                                   (syntax.name == "==" || syntax.name == "!=") &&
                                   std::ranges::any_of(syntax.children, isEventName);
    for (const Syntax& child : syntax.children) {
        if (comparesEventName && child.kind == Syntax::Kind::Literal &&
            child.literal.type() == Type::String) {
            mentions.push_back(
                {Mention::Kind::Event, std::string(child.literal.text()), child.span, {}, true});
        }
        if (child.kind == Syntax::Kind::Argument) {
            mentions.push_back({Mention::Kind::Param, child.name, child.nameSpan, syntax.name});
        }
        collectMentions(child, mentions);
    }
}

std::string spellMention(Mention::Kind kind, const std::string& name) {
    if (kind == Mention::Kind::State) {
        return spellStateReference(name);
    }
    return kind == Mention::Kind::Event ? spellEventName(name) : name;
}

} // namespace

std::vector<Mention> findMentions(std::string_view code, CodeKind kind) {
    std::vector<Mention> mentions;
    if (code.empty()) {
        return mentions;
    }
    const Result<Syntax, CodeError> syntax = parseCode(code, kind);
    if (!syntax) {
        return findMentionsLoosely(code);
    }
    collectMentions(*syntax, mentions);
    return mentions;
}

std::string renameMentions(std::string_view code, CodeKind kind,
                           const std::function<std::string(const Mention&)>& rename) {
    std::string renamed;
    std::size_t copied = 0;
    for (const Mention& mention : findMentions(code, kind)) {
        const std::string name = rename(mention);
        if (name != mention.name) {
            renamed += code.substr(copied, mention.span.begin - copied);
            renamed += mention.isText ? toLiteral(Value(name)) : spellMention(mention.kind, name);
            copied = mention.span.end;
        }
    }
    return renamed.append(code.substr(copied));
}

} // namespace statewick

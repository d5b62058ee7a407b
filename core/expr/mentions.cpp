#include "core/expr/mentions.h"

#include "core/expr/enumerations.h"
#include "core/expr/lexer.h"
#include "core/expr/parser.h"

#include <algorithm>

namespace statewick::inline charts {
namespace {

/// Finds the mentions in code that does not parse, by the tokens around each name, so that a rename reaches
/// what is half typed.
class MentionScanner {
public:
    MentionScanner(std::string_view code, ElapsedTakes elapsed)
        : m_tokens(tokenize(code)), m_elapsed(elapsed) {}

    std::vector<Mention> scan() {
        while (ahead(0).kind != Token::Kind::End) {
            scanNext();
        }
        return std::move(m_mentions);
    }

private:
    const Token& ahead(std::size_t distance) const {
        return m_tokens[std::min(m_position + distance, m_tokens.size() - 1)];
    }
    bool isNameAhead(std::size_t distance) const {
        return ahead(distance).kind == Token::Kind::Word || ahead(distance).kind == Token::Kind::String;
    }

    void scanNext() {
        const Token& token = ahead(0);
        const bool followsOpening =
            m_position > 0 && (m_tokens[m_position - 1].is("(") || m_tokens[m_position - 1].is(","));
        if (m_elapsed == ElapsedTakes::State && token.is("elapsed") && ahead(1).is("(") && isNameAhead(2)) {
            takeName(0, Mention::Kind::Declaration);
            takeName(1, Mention::Kind::State, "/");
        } else if (token.is("in") && ahead(1).is("(") && isNameAhead(2)) {
            takeName(2, Mention::Kind::State, "/");
        } else if (token.is("event") && ahead(1).is(".") && ahead(2).kind == Token::Kind::Word) {
            takeName(2, Mention::Kind::Param);
        } else if ((token.is("raise") || token.is("send")) && isNameAhead(1)) {
            m_event = takeName(1, Mention::Kind::Event, ".").name;
        } else if ((token.is("as") || token.is("cancel")) && isNameAhead(1)) {
            m_position += 2;
        } else if (token.kind != Token::Kind::Word || isReservedWord(token.text)) {
            ++m_position;
        } else if (ahead(1).is(".") && isNameAhead(2)) {
            const std::string enumeration = takeName(0, Mention::Kind::Declaration).name;
            takeName(1, Mention::Kind::EnumValue).event = enumeration;
        } else if (followsOpening && ahead(1).is(":")) {
            takeName(0, Mention::Kind::Param).event = m_event;
        } else {
            takeName(0, Mention::Kind::Declaration);
        }
    }

    Mention& takeName(std::size_t skipped, Mention::Kind kind, std::string_view separator = {}) {
        m_position += skipped;
        Mention mention{kind, ahead(0).text, ahead(0).span};
        const bool isWord = ahead(0).kind == Token::Kind::Word;
        for (++m_position; isWord && ahead(0).is(separator) && ahead(1).kind == Token::Kind::Word;
             m_position += 2) {
            mention.name += ahead(0).text + ahead(1).text;
            mention.span.end = ahead(1).span.end;
        }
        return m_mentions.emplace_back(std::move(mention));
    }

    std::vector<Token> m_tokens;
    ElapsedTakes m_elapsed;
    std::size_t m_position = 0;
    /// The last that was raised or sent.
    std::string m_event;
    std::vector<Mention> m_mentions;
};

void collectMentions(const Syntax& syntax, ElapsedTakes elapsed, std::vector<Mention>& mentions) {
    switch (syntax.kind) {
    case Syntax::Kind::Name:
    case Syntax::Kind::Call:
        mentions.push_back({Mention::Kind::Declaration, syntax.name, syntax.nameSpan});
        if (elapsed == ElapsedTakes::State && !syntax.literal.text().empty() && syntax.children.size() == 1) {
            mentions.push_back(
                {Mention::Kind::State, std::string(syntax.literal.text()), syntax.children[0].span});
            return;
        }
        break;
    case Syntax::Kind::Member:
        mentions.push_back({Mention::Kind::Declaration, syntax.name, syntax.nameSpan});
        mentions.push_back({Mention::Kind::EnumValue, std::string(syntax.children[0].literal.text()),
                            syntax.children[0].span, syntax.name});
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
        collectMentions(child, elapsed, mentions);
    }
}

std::string spellMention(Mention::Kind kind, const std::string& name) {
    if (kind == Mention::Kind::State) {
        return spellStateReference(name);
    }
    if (kind == Mention::Kind::EnumValue) {
        return spellEnumValue(name);
    }
    return kind == Mention::Kind::Event ? spellEventName(name) : name;
}

} // namespace

std::vector<Mention> findMentions(std::string_view code, CodeKind kind, ElapsedTakes elapsed) {
    std::vector<Mention> mentions;
    if (code.empty()) {
        return mentions;
    }
    const Result<Syntax, CodeError> syntax = parseCode(code, kind);
    if (!syntax) {
        return MentionScanner(code, elapsed).scan();
    }
    collectMentions(*syntax, elapsed, mentions);
    return mentions;
}

std::string renameMentions(std::string_view code, CodeKind kind,
                           const std::function<std::string(const Mention&)>& rename, ElapsedTakes elapsed) {
    std::string renamed;
    std::size_t copied = 0;
    for (const Mention& mention : findMentions(code, kind, elapsed)) {
        const std::string name = rename(mention);
        if (name != mention.name) {
            renamed += code.substr(copied, mention.span.begin - copied);
            renamed += mention.isText ? toLiteral(Value(name)) : spellMention(mention.kind, name);
            copied = mention.span.end;
        }
    }
    return renamed.append(code.substr(copied));
}

} // namespace statewick::inline charts

#include "core/expr/lexer.h"
#include "core/expr/mentions.h"

namespace statewick {
namespace {

/// Goes by the tokens just around each name.
class MentionScanner {
public:
    explicit MentionScanner(std::string_view code) : m_tokens(tokenize(code)) {}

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
        if (token.is("in") && ahead(1).is("(") && isNameAhead(2)) {
            takeName(2, Mention::Kind::State, "/");
        } else if (token.is("event") && ahead(1).is(".") && ahead(2).kind == Token::Kind::Word) {
            takeName(2, Mention::Kind::Param);
        } else if ((token.is("raise") || token.is("send")) && isNameAhead(1)) {
            m_event = takeName(1, Mention::Kind::Event, ".").name;
        } else if ((token.is("as") || token.is("cancel")) && isNameAhead(1)) {
            m_position += 2;
        } else if (token.kind != Token::Kind::Word || isReservedWord(token.text)) {
            ++m_position;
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
    std::size_t m_position = 0;
    /// The last that was raised or sent.
    std::string m_event;
    std::vector<Mention> m_mentions;
};

} // namespace

std::vector<Mention> findMentionsLoosely(std::string_view code) {
    return MentionScanner(code).scan();
}

} // namespace statewick

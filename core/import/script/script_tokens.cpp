#include "core/import/script/script_tokens.h"

#include "core/base/bounds.h"
#include "core/expr/lexer.h"
#include "core/import/model/foreign_machine.h"
#include "core/import/model/words.h"

#include <algorithm>

namespace statewick::importing {
namespace {

using TokenKind = ScriptToken::Kind;

class ScriptLexer {
public:
    explicit ScriptLexer(std::string_view text) : m_text(text) {}

    Result<std::vector<ScriptToken>> read() {
        while (m_at < m_text.size()) {
            if (!m_open.empty() && m_tokens[m_open.back()].is("`")) {
                readInTemplate();
            } else if (!skipBlank()) {
                readToken();
            }
            if (m_open.size() > bounds::jsonDepth) {
                return errorAt(m_text, m_at, nestedTooDeeply());
            }
        }
        return std::move(m_tokens);
    }

private:
    std::string_view rest() const { return m_text.substr(m_at); }

    void add(TokenKind kind, std::size_t length) {
        m_tokens.push_back({m_text.substr(m_at, length), noToken, m_open.empty() ? noToken : m_open.back(),
                            kind, std::exchange(m_startsLine, false)});
        m_at += m_tokens.back().text.size();
    }

    void open(std::size_t length) {
        add(TokenKind::Sign, length);
        m_open.push_back(static_cast<TokenIndex>(m_tokens.size()) - 1);
    }

    /// The text of JSX may have stray brackets, so one that closes nothing near is only a sign.
    void close(char opening) {
        constexpr std::size_t mostSkipped = 3;
        for (std::size_t back = 1; back <= std::min(m_open.size(), mostSkipped); ++back) {
            if (const TokenIndex partner = m_open[m_open.size() - back];
                m_tokens[partner].text.ends_with(opening)) {
                m_open.resize(m_open.size() - back);
                add(TokenKind::Sign, 1);
                m_tokens.back().partner = partner;
                m_tokens[partner].partner = static_cast<TokenIndex>(m_tokens.size()) - 1;
                return;
            }
        }
        add(TokenKind::Sign, 1);
    }

    bool skipBlank() {
        constexpr std::string_view noBreakSpace = "\u00A0";
        std::size_t length = rest().starts_with(noBreakSpace)               ? noBreakSpace.size()
                             : static_cast<unsigned char>(rest()[0]) <= ' ' ? 1
                                                                            : 0;
        if (rest().starts_with("//")) {
            length = rest().find('\n');
        } else if (rest().starts_with("/*")) {
            length = std::min(rest().find("*/", 2), rest().size()) + 2;
        }
        const std::string_view blank = rest().substr(0, length);
        m_startsLine = m_startsLine || blank.find('\n') != std::string_view::npos;
        m_at += blank.size();
        return !blank.empty();
    }

    void readInTemplate() {
        std::size_t length = 0;
        while (length < rest().size() && rest()[length] != '`' && !rest().substr(length).starts_with("${")) {
            length += rest()[length] == '\\' ? 2 : 1;
        }
        if (length > 0) {
            add(TokenKind::Text, length);
        } else if (rest()[0] == '`') {
            close('`');
        } else {
            open(2);
        }
    }

    /// The length of a string or a pattern; 0 if it does not end on its line.
    std::size_t quotedLength() {
        const char mark = rest()[0];
        std::size_t& searched = m_searched[mark == '/' ? 0 : mark == '"' ? 1 : 2];
        bool isInClass = false;
        std::size_t at = std::max(m_at + 1, searched);
        for (; m_at >= searched && at < m_text.size() && m_text[at] != '\n'; ++at) {
            if (m_text[at] == mark && !isInClass) {
                return at + 1 - m_at;
            }
            isInClass = mark == '/' && (m_text[at] == '[' || (isInClass && m_text[at] != ']'));
            at += m_text[at] == '\\' ? 1 : 0;
        }
        searched = std::max(searched, m_at >= searched ? at : 0);
        return 0;
    }

    bool mayStartPattern() const {
        if (m_tokens.empty()) {
            return true;
        }
        const ScriptToken& last = m_tokens.back();
        return last.kind == TokenKind::Sign ? !isOneOf(last.text, {")", "]", "}", "`", "<", "++", "--"})
                                            : isOneOf(last.text, {"return", "typeof", "case"});
    }

    void readToken() {
        const auto isInWord = [](char byte) { return isWordByte(byte) || byte == '$'; };
        const std::string_view text = rest();
        const char first = text[0];
        const bool isQuote = first == '"' || first == '\'';
        if (const std::size_t length = isQuote || (first == '/' && mayStartPattern()) ? quotedLength() : 0) {
            return add(isQuote ? TokenKind::String : TokenKind::Pattern, length);
        }
        if (const bool isNumber = isDigit(first) || (first == '.' && text.size() > 1 && isDigit(text[1]));
            isNumber || isInWord(first)) {
            std::size_t length = 1;
            while (length < text.size() && !text.substr(length).starts_with("\u00A0") &&
                   (isInWord(text[length]) || (isNumber && text[length] == '.') ||
                    (isNumber && (text[length] == '-' || text[length] == '+') && text[length - 1] == 'e' &&
                     !text.starts_with("0x")))) {
                ++length;
            }
            return add(isNumber ? TokenKind::Number : TokenKind::Word, length);
        }
        if (std::string_view("([{`").find(first) != std::string_view::npos) {
            return open(1);
        }
        if (const std::size_t closing = std::string_view(")]}").find(first);
            closing != std::string_view::npos) {
            return close("([{"[closing]);
        }
        constexpr std::string_view longSigns[] = {
            "...", "===", "!==", "&&=", "||=", "?\?=", "**=", "=>", "==", "!=", "<=", "<<", "&&",
            "||",  "??",  "?.",  "++",  "--",  "**",   "+=",  "-=", "*=", "/=", "%=", "|=", "&="};
        const auto* sign =
            std::ranges::find_if(longSigns, [text](std::string_view each) { return text.starts_with(each); });
        add(TokenKind::Sign, sign == std::end(longSigns) ? 1 : sign->size());
    }

    std::string_view m_text;
    std::size_t m_at = 0;
    std::vector<ScriptToken> m_tokens;
    std::vector<TokenIndex> m_open;
    bool m_startsLine = true;
    /// For each mark that quotes, how far the search for a closing one has been in vain.
    std::size_t m_searched[3] = {};
};

/// No real type is longer, not counting what is in its brackets.
constexpr int longestType = 300;

} // namespace

Result<ScriptTokens> ScriptTokens::read(std::string_view text) {
    Result<std::vector<ScriptToken>> tokens = ScriptLexer(text).read();
    if (!tokens) {
        return tokens.error();
    }
    ScriptTokens script;
    script.m_text = text;
    script.m_tokens = std::move(*tokens);
    script.m_end.text = text.substr(text.size());
    return script;
}

std::string_view ScriptTokens::textOf(TokenIndex first, TokenIndex last) const {
    return last < first
               ? (*this)[first].text.substr(0, 0)
               : m_text.substr(offsetOf(first), offsetOf(last) + (*this)[last].text.size() - offsetOf(first));
}

TokenIndex ScriptTokens::afterTypeArguments(TokenIndex index) const {
    int open = 0;
    TokenIndex at = index;
    for (int step = 0; step < longestType && (*this)[index].is("<"); ++step, at = after(at)) {
        const ScriptToken& token = (*this)[at];
        open += token.is("<") ? 1 : token.is(">") ? -1 : 0;
        if (open == 0) {
            return at + 1;
        }
        if (token.kind == TokenKind::End ||
            (token.kind == TokenKind::Sign && token.partner < at &&
             !isOneOf(token.text, {"<", ">", ",", ".", "|", "&", "?", ":", "=", "=>"}))) {
            break;
        }
    }
    return index;
}

TokenIndex ScriptTokens::afterType(TokenIndex index) const {
    bool wantsType = true;
    for (int step = 0; step < longestType; ++step) {
        const ScriptToken& token = (*this)[index];
        const bool opens = token.partner > index;
        if (isOneOf(token.text, {"|", "&", ".", "is"}) ||
            (wantsType && isOneOf(token.text, {"typeof", "keyof", "readonly", "-"})) ||
            (token.is("=>") && (*this)[index - 1].is(")") &&
             (*this)[(*this)[index - 1].partner - 1].text != "import")) {
            wantsType = true;
        } else if (afterTypeArguments(index) != index) {
            index = afterTypeArguments(index);
            continue;
        } else if (wantsType
                       ? opens || (token.kind != TokenKind::Sign && token.kind != TokenKind::End)
                       : opens && ((token.is("[") && !token.startsLine) || (*this)[index - 1].is("import"))) {
            wantsType = false;
        } else {
            break;
        }
        index = after(index);
    }
    return index;
}

} // namespace statewick::importing

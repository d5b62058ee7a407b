#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/lexer.h"
#include "core/import/model/words.h"
#include "core/import/readers.h"

#include <algorithm>
#include <charconv>
#include <unordered_set>

namespace statewick::importing {
namespace {

/// Reads literals only. Anything that Lua would have to run is refused.
class LuaLiteralParser {
public:
    explicit LuaLiteralParser(std::string_view text) : m_text(text) {}

    /// Moves to the brace of the first table that has the key `events`, `initial` or `initialState`.
    bool findTable() {
        std::vector<std::size_t> open;
        for (skipBlanks(); m_at < m_text.size() && !m_error; skipBlanks()) {
            if (peek() == '"' || peek() == '\'' || longBracketLevel()) {
                string();
            } else if (const std::string_view name = word(); !name.empty()) {
                if (!open.empty() && (name == "events" || name == "initial" || name == "initialState") &&
                    accept('=')) {
                    m_at = open.back();
                    return true;
                }
            } else if (accept('{')) {
                open.push_back(m_at - 1);
            } else if (m_text[m_at++] == '}' && !open.empty()) {
                open.pop_back();
            }
        }
        return false;
    }

    Result<Json> parse() {
        if (!findTable()) {
            return m_error.value_or(Error{phrase("there is no table with 'events' here; write it as in: {}",
                                                 "return { initial = \"A\", events = { ... } }")});
        }
        Json table = value(0);
        return m_error ? Result<Json>(*m_error) : table;
    }

private:
    char peek(std::size_t ahead = 0) const {
        return m_at + ahead < m_text.size() ? m_text[m_at + ahead] : '\0';
    }

    void fail(std::size_t offset, std::string message) {
        if (!m_error) {
            m_error = errorAt(m_text, offset, std::move(message));
        }
        m_at = m_text.size();
    }

    void skipBlanks() {
        while (true) {
            m_at = std::min(m_text.find_first_not_of(" \t\n", m_at), m_text.size());
            if (peek() != '-' || peek(1) != '-') {
                return;
            }
            m_at += 2;
            if (longBracketLevel()) {
                string();
            } else {
                m_at = std::min(m_text.find('\n', m_at), m_text.size());
            }
        }
    }

    bool accept(char sign) {
        skipBlanks();
        const bool isThere = peek() == sign;
        m_at += isThere ? 1 : 0;
        return isThere;
    }

    std::string_view word() {
        const std::size_t begin = m_at;
        while (isWordByte(peek())) {
            ++m_at;
        }
        return m_text.substr(begin, m_at - begin);
    }

    /// The number of equals signs in `[==[`, if that comes next.
    std::optional<std::size_t> longBracketLevel() const {
        std::size_t level = 0;
        while (peek() == '[' && peek(level + 1) == '=') {
            ++level;
        }
        return peek() == '[' && peek(level + 1) == '[' ? std::optional(level) : std::nullopt;
    }

    std::string string() {
        const std::size_t begin = m_at;
        if (const std::optional<std::size_t> level = longBracketLevel()) {
            const std::size_t start = begin + *level + (peek(*level + 2) == '\n' ? 3 : 2);
            const std::string closing = withReplaced(m_text.substr(begin, *level + 2), "[", "]");
            const std::size_t end = m_text.find(closing, start);
            if (end != std::string_view::npos) {
                m_at = end + *level + 2;
                return std::string(m_text.substr(start, end - start));
            }
        } else {
            std::string content;
            for (++m_at; m_at < m_text.size() && peek() != '\n';) {
                const char byte = m_text[m_at++];
                if (byte == m_text[begin]) {
                    return asValidText(content);
                }
                if (byte == '\\') {
                    appendEscaped(content);
                } else {
                    content += byte;
                }
            }
        }
        fail(begin, phrase("this text is never closed; end it as it starts"));
        return {};
    }

    std::uint32_t digits(std::size_t most, int base) {
        std::uint32_t number = 0;
        const std::string_view part = m_text.substr(m_at, most);
        m_at += static_cast<std::size_t>(
            std::from_chars(part.data(), part.data() + part.size(), number, base).ptr - part.data());
        return number;
    }

    void appendEscaped(std::string& content) {
        if (isDigit(peek()) || m_at == m_text.size()) {
            content += static_cast<char>(digits(3, 10));
            return;
        }
        const char letter = m_text[m_at++];
        const std::size_t known = std::string_view("abfnrtv").find(letter);
        if (letter == 'x') {
            content += static_cast<char>(digits(2, 16));
        } else if (letter == 'u' && accept('{')) {
            appendCodePoint(content, digits(8, 16));
            accept('}');
        } else if (letter == 'z') {
            m_at = std::min(m_text.find_first_not_of(" \t\n", m_at), m_text.size());
        } else {
            content += known == std::string_view::npos ? letter : "\a\b\f\n\r\t\v"[known];
        }
    }

    std::optional<Json> scalar() {
        if (peek() == '"' || peek() == '\'' || longBracketLevel()) {
            return Json(string());
        }
        const std::size_t end = std::min(m_text.find_first_of(",;}] \t\n", m_at), m_text.size());
        const std::string_view spelling = m_text.substr(m_at, end - m_at);
        m_at = end;
        if (spelling == "nil" || spelling == "true" || spelling == "false") {
            return spelling == "nil" ? Json() : Json(spelling == "true");
        }
        const Result<ParsedJson> number = parseJson(spelling);
        return number && number->root.isNumber() ? std::optional(number->root) : std::nullopt;
    }

    Json value(int depth) {
        skipBlanks();
        const std::size_t begin = m_at;
        if (depth > bounds::nesting) {
            fail(begin, nestedTooDeeply());
        }
        std::optional<Json> json = accept('{') ? table(begin, depth) : scalar();
        if (!json) {
            fail(begin,
                 phrase("this is code, and a table is never run; write a string, a number or a table"));
            return {};
        }
        json->setOffset(begin);
        return std::move(*json);
    }

    /// The key of the field that comes next, with its equals sign. Nothing for an item of a list.
    std::optional<std::string> key(int depth) {
        const std::size_t begin = m_at;
        std::string name;
        if (!longBracketLevel() && accept('[')) {
            name = value(depth + 1).text();
            accept(']');
        } else {
            name = word();
        }
        if (m_at > begin && accept('=')) {
            return name;
        }
        m_at = m_error ? m_at : begin;
        return std::nullopt;
    }

    Json table(std::size_t begin, int depth) {
        Json::Array items;
        Json::Object members;
        std::unordered_set<std::string> keys;
        while (!m_error && !accept('}')) {
            const std::size_t offset = m_at;
            if (m_at == m_text.size()) {
                fail(begin, phrase("this is never closed; add a } after what it holds"));
            } else if (const std::optional<std::string> name = key(depth); !name) {
                items.push_back(value(depth + 1));
            } else if (keys.insert(*name).second) {
                members.push_back({*name, value(depth + 1), offset});
            } else {
                fail(offset, phrase("the key {} is here twice; remove one", quote(*name)));
            }
            if (!accept(',') && !accept(';') && peek() != '}' && m_at < m_text.size()) {
                fail(m_at,
                     phrase("a comma or a } must come here, and code is never run; write a plain value"));
            }
        }
        if (members.empty()) {
            return items;
        }
        for (std::size_t index = 0; index < items.size(); ++index) {
            members.push_back({std::to_string(index + 1), items[index], items[index].offset()});
        }
        return members;
    }

    std::string_view m_text;
    std::size_t m_at = 0;
    std::optional<Error> m_error;
};

} // namespace

bool looksLikeLua(std::string_view text) {
    return LuaLiteralParser(text).findTable();
}

Result<Json> parseLuaTable(std::string_view text) {
    return LuaLiteralParser(text).parse();
}

} // namespace statewick::importing

#include "core/import/table/lua_scanner.h"

#include "core/base/phrase.h"
#include "core/expr/lexer.h"
#include "core/import/model/foreign_machine.h"
#include "core/import/model/words.h"

#include <algorithm>
#include <charconv>

namespace statewick::importing {

char LuaScanner::peek(std::size_t ahead) const {
    return m_at + ahead < m_text.size() ? m_text[m_at + ahead] : '\0';
}

void LuaScanner::fail(std::size_t offset, std::string message) {
    if (!m_error) {
        m_error = errorAt(m_text, offset, std::move(message));
    }
    m_at = m_text.size();
}

void LuaScanner::skipBlanks() {
    while (true) {
        m_at = std::min(m_text.find_first_not_of(" \t\n", m_at), m_text.size());
        if (isAtNoBreakSpace()) {
            m_at += 2;
            continue;
        }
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

bool LuaScanner::accept(char sign) {
    skipBlanks();
    const bool isThere = peek() == sign;
    m_at += isThere ? 1 : 0;
    return isThere;
}

std::string_view LuaScanner::word() {
    const std::size_t begin = m_at;
    while (isWordByte(peek()) && !isAtNoBreakSpace()) {
        ++m_at;
    }
    return m_text.substr(begin, m_at - begin);
}

std::string_view LuaScanner::dottedName() {
    const std::size_t begin = m_at;
    while (!word().empty() && (peek() == '.' || peek() == ':') && isWordByte(peek(1))) {
        ++m_at;
    }
    return m_text.substr(begin, m_at - begin);
}

std::optional<std::size_t> LuaScanner::longBracketLevel() const {
    std::size_t level = 0;
    while (peek() == '[' && peek(level + 1) == '=') {
        ++level;
    }
    return peek() == '[' && peek(level + 1) == '[' ? std::optional(level) : std::nullopt;
}

std::string LuaScanner::string() {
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

bool LuaScanner::isAtEndOfValue() {
    skipBlanks();
    return m_at == m_text.size() || std::string_view(",;}]").find(peek()) != std::string_view::npos;
}

void LuaScanner::skipCode() {
    for (int open = 0; (open > 0 || !isAtEndOfValue()) && m_at < m_text.size(); skipBlanks()) {
        if (isAtString()) {
            string();
        } else if (const std::string_view name = dottedName(); !name.empty()) {
            open += blocksOpenedBy(name);
        } else {
            const char sign = m_text[m_at++];
            open += sign == '(' || sign == '{' || sign == '['   ? 1
                    : sign == ')' || sign == '}' || sign == ']' ? -1
                                                                : 0;
        }
    }
}

int LuaScanner::blocksOpenedBy(std::string_view word) {
    return isOneOf(word, {"function", "if", "do", "repeat"}) ? 1 : isOneOf(word, {"end", "until"}) ? -1 : 0;
}

std::uint32_t LuaScanner::digits(std::size_t most, int base) {
    std::uint32_t number = 0;
    const std::string_view part = m_text.substr(m_at, most);
    m_at += static_cast<std::size_t>(
        std::from_chars(part.data(), part.data() + part.size(), number, base).ptr - part.data());
    return number;
}

void LuaScanner::appendEscaped(std::string& content) {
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

} // namespace statewick::importing

#include "core/expr/lexer.h"

#include "core/base/decimal.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace statewick::inline charts {
namespace {

/// Letters of any script: everything beyond ASCII but the blocks of spaces, punctuation and symbols.
bool isLetter(char32_t point) {
    if (point < 0x80) {
        return point == '_' || ((point | 0x20) >= 'a' && (point | 0x20) <= 'z');
    }
    if (point < 0xC0) {
        return point == U'ª' || point == U'µ' || point == U'º';
    }
    const bool isJoiner = point == 0x200C || point == 0x200D;
    const bool isSymbol = (point >= 0x2000 && point <= 0x206F) || (point >= 0x2190 && point <= 0x2BFF) ||
                          (point >= 0x3000 && point <= 0x3003) || (point >= 0xFF01 && point <= 0xFF0F) ||
                          (point >= 0xFF1A && point <= 0xFF20) || point == U'×' || point == U'÷' ||
                          point == 0xFEFF;
    return isJoiner || !isSymbol;
}

class Lexer {
public:
    explicit Lexer(std::string_view code) : m_code(code) {}

    Token next() {
        skipBlanks();
        const std::size_t begin = m_offset;
        Token token = read();
        token.span = {begin, m_offset};
        return token;
    }

private:
    char peek(std::size_t ahead = 0) const {
        return m_offset + ahead < m_code.size() ? m_code[m_offset + ahead] : '\0';
    }

    void skipBlanks() {
        constexpr std::string_view noBreakSpace = "\u00A0";
        while (true) {
            if (peek() == ' ' || peek() == '\t' || peek() == '\r') {
                ++m_offset;
            } else if (m_code.substr(m_offset).starts_with(noBreakSpace)) {
                m_offset += noBreakSpace.size();
            } else {
                return;
            }
        }
    }

    static Token invalid(std::string message) { return {Token::Kind::Invalid, {}, std::move(message)}; }

    Token read() {
        if (m_offset == m_code.size()) {
            return {Token::Kind::End};
        }
        if (peek() == '\n') {
            ++m_offset;
            return {Token::Kind::LineEnd};
        }
        if (peek() == '"' || peek() == '\'') {
            return readString();
        }
        if (isDigit(peek())) {
            return readNumber();
        }
        if (const std::string_view word = readWord(); !word.empty()) {
            return {Token::Kind::Word, {}, std::string(word)};
        }
        return readSymbol();
    }

    std::string_view readWord() {
        const std::size_t begin = m_offset;
        while (m_offset < m_code.size()) {
            std::size_t after = m_offset;
            const char32_t point = nextCodePoint(m_code, after);
            if (!isLetter(point) && !isDigit(point)) {
                break;
            }
            m_offset = after;
        }
        return m_code.substr(begin, m_offset - begin);
    }

    Token readString() {
        const char closing = m_code[m_offset++];
        std::string content;
        while (m_offset < m_code.size()) {
            char byte = m_code[m_offset++];
            if (byte == closing) {
                return {Token::Kind::String, {}, std::move(content)};
            }
            if (byte == '\\' && m_offset < m_code.size()) {
                byte = m_code[m_offset++];
                if (byte == 'n' || byte == 't') {
                    byte = byte == 'n' ? '\n' : '\t';
                }
            }
            content += byte;
        }
        return invalid(
            phrase("this text is never closed; end it with {0}, and write \\{0} inside it", closing));
    }

    void skipDigits() {
        while (isDigit(peek())) {
            ++m_offset;
        }
    }

    Token readNumber() {
        const std::size_t begin = m_offset;
        skipDigits();
        if (peek() == '.' && isDigit(peek(1))) {
            ++m_offset;
            skipDigits();
        }
        const std::size_t signLength = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
        if ((peek() == 'e' || peek() == 'E') && isDigit(peek(1 + signLength))) {
            m_offset += 1 + signLength;
            skipDigits();
        }
        const std::string_view digits = m_code.substr(begin, m_offset - begin);
        const std::string_view unit = readWord();
        const std::optional<double> number = parseDecimal(digits);
        if (!number) {
            return invalid(phrase("this number is out of range; use one that a float can hold"));
        }
        Token token{Token::Kind::Number};
        token.number = *number;
        if (unit.empty()) {
            token.isFloat = digits.find_first_of(".eE") != std::string_view::npos;
            return token;
        }
        if (unit != "ms" && unit != "s" && unit != "min") {
            return invalid(phrase("{} is not a unit of time; use ms, s or min", quote(unit)));
        }
        const double perUnit = unit == "s" ? 1000 : 60'000;
        const double milliseconds = unit == "ms" ? token.number : token.number * perUnit;
        // 1.0005s is a hair under 1000.5 as a double, and must still round up.
        token.number = std::round(milliseconds * (1 + 1e-15));
        return token;
    }

    Token readSymbol() {
        const std::string_view rest = m_code.substr(m_offset);
        for (const std::string_view pair : {"&&", "||", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/="}) {
            if (rest.starts_with(pair)) {
                m_offset += 2;
                return {Token::Kind::Symbol, {}, std::string(pair)};
            }
        }
        std::size_t length = 0;
        const char32_t point = nextCodePoint(rest, length);
        m_offset += length;
        if (std::string_view("+-*/%<>=!?:;,.()[]{}").find(rest[0]) != std::string_view::npos) {
            return {Token::Kind::Symbol, {}, std::string(1, rest[0])};
        }
        if (point >= U'‘' && point <= U'„') {
            return invalid(phrase("curly quotes cannot enclose text; use straight ones, ' or \""));
        }
        if (point < ' ' || (point >= 0x2000 && point <= 0x200F) || point == 0x3000 || point == 0xFEFF) {
            return invalid(phrase("there is an invisible character here, {}; remove it",
                                  fmt::format("U+{:04X}", static_cast<unsigned>(point))));
        }
        if (point == '&' || point == '|') {
            return invalid(
                phrase("a single {} is not an operator; write '{}'", rest[0], point == '&' ? "and" : "or"));
        }
        return invalid(
            phrase("{} has no meaning here; remove it, or put it in quotes", quote(rest.substr(0, length))));
    }

    std::string_view m_code;
    std::size_t m_offset = 0;
};

std::string spellJoinedName(std::string_view name, char separator) {
    return std::ranges::all_of(split(name, separator), isIdentifier) ? std::string(name)
                                                                     : toLiteral(std::string(name));
}

} // namespace

std::vector<Token> tokenize(std::string_view code) {
    Lexer lexer(code);
    std::vector<Token> tokens;
    do {
        tokens.push_back(lexer.next());
    } while (tokens.back().kind != Token::Kind::End);
    return tokens;
}

bool awaitsOperand(const Token& token) {
    if (token.kind == Token::Kind::Symbol) {
        return !token.is(")") && !token.is("]") && !token.is("}");
    }
    return token.is("and") || token.is("or") || token.is("not") || token.is("else");
}

bool isReservedWord(std::string_view word) {
    constexpr std::string_view reserved[] = {"true", "false", "and", "or", "not", "if", "else"};
    return std::ranges::find(reserved, word) != std::end(reserved);
}

bool isIdentifier(std::string_view name) {
    const Token token = Lexer(name).next();
    return token.kind == Token::Kind::Word && token.text == name && !isReservedWord(name);
}

std::string spellStateReference(std::string_view reference) {
    return spellJoinedName(reference, '/');
}

std::string spellEventName(std::string_view name) {
    return spellJoinedName(name, '.');
}

} // namespace statewick::inline charts

#include "core/import/code/respelling.h"

#include "core/expr/lexer.h"
#include "core/expr/suggest.h"
#include "core/import/model/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace statewick::importing {
namespace {

/// The signs of mathematics, which the language would take for letters.
constexpr std::pair<std::string_view, std::string_view> typesetSigns[] = {
    {"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"¬", "!"}, {"∧", "&&"}, {"∨", "||"}, {"−", "-"}, {"×", "*"}};

const std::pair<std::string_view, std::string_view>* typesetSignAt(std::string_view text) {
    const auto* found =
        std::ranges::find_if(typesetSigns, [text](const auto& sign) { return text.starts_with(sign.first); });
    return found == std::end(typesetSigns) ? nullptr : found;
}

class Respeller {
public:
    Respeller(std::string_view code, Dialect dialect) : m_rest(code), m_dialect(dialect) {}

    std::optional<std::string> respell() {
        while (!m_rest.empty() && !m_hasFailed) {
            next();
        }
        endStatement();
        return m_hasFailed ? std::nullopt : std::optional(std::move(m_out));
    }

    /// Up to `closing`, or to the end.
    std::optional<std::string> contentUntil(char closing) {
        std::string content;
        while (!m_rest.empty() && peek(0) != closing) {
            if (accept("\\")) {
                appendEscaped(content);
            } else {
                content += take(1);
            }
        }
        return m_hasFailed ? std::nullopt : std::optional(content);
    }

private:
    char peek(std::size_t ahead) const { return ahead < m_rest.size() ? m_rest[ahead] : '\0'; }

    std::string_view take(std::size_t count) {
        const std::string_view taken = m_rest.substr(0, count);
        m_rest.remove_prefix(taken.size());
        return taken;
    }

    bool accept(std::string_view sign) { return m_rest.starts_with(sign) && !take(sign.size()).empty(); }

    void next() {
        const char first = peek(0);
        if (const auto* sign = typesetSignAt(m_rest)) {
            take(sign->first.size());
            m_out += sign->second;
        } else if (m_dialect != Dialect::Label && accept("//")) {
            take(m_rest.find('\n'));
        } else if (accept("/*")) {
            take(m_rest.find("*/"));
            m_hasFailed = !accept("*/");
            m_out += ' ';
        } else if (first == '"' || first == '\'') {
            copyString();
        } else if (isDigit(first) || (first == '.' && isDigit(peek(1)))) {
            copyNumber();
        } else if (isWordByte(first)) {
            m_lastName = spellingOf(takeChain());
            m_out += m_lastName;
        } else {
            copySign();
        }
    }

    void copySign() {
        const char first = peek(0);
        if (accept("===")) {
            m_out += "==";
        } else if (accept("!==") || accept("~=")) {
            m_out += "!=";
        } else if (accept("++") || accept("--")) {
            copyStep(first);
        } else if (accept("*=") || accept("/=") || accept("%=")) {
            m_hasFailed = m_isInLongAssignment;
            m_isInLongAssignment = true;
            m_out += fmt::format("= {} {} (", m_lastName, first);
        } else {
            // On an arrow this is as likely Python's division as a comment.
            m_hasFailed = m_hasFailed || m_rest.starts_with("//");
            if (first == ';' || first == '\n' || first == '}') {
                endStatement();
            }
            m_out += take(1);
        }
    }

    void endStatement() { m_out += std::exchange(m_isInLongAssignment, false) ? ")" : ""; }

    /// `x++` and `++x`, which the language has only as statements.
    void copyStep(char sign) {
        if (isWordByte(peek(0))) {
            m_out += spellingOf(takeChain());
        }
        take(m_rest.find_first_not_of(" \t"));
        m_hasFailed = m_hasFailed || (!m_rest.empty() && peek(0) != ';' && peek(0) != '\n' && peek(0) != '}');
        m_out += fmt::format(" {}= 1", sign);
    }

    void copyString() {
        m_out += toLiteral(contentUntil(take(1)[0]).value_or(""));
        m_hasFailed = m_hasFailed || take(1).empty();
    }

    char32_t takeHex(std::size_t count) {
        const std::string_view digits = take(count);
        std::uint32_t number = 0;
        const char* end = digits.data() + digits.size();
        m_hasFailed =
            m_hasFailed || digits.empty() || std::from_chars(digits.data(), end, number, 16).ptr != end;
        return number;
    }

    void appendEscaped(std::string& content) {
        const bool isScript = m_dialect != Dialect::Label;
        constexpr std::string_view letters = "ntrbfv";
        const std::size_t letter = letters.substr(0, isScript ? letters.size() : 2).find(peek(0));
        if (letter != std::string_view::npos) {
            take(1);
            content += "\n\t\r\b\f\v"[letter];
        } else if (isScript && accept("x")) {
            appendCodePoint(content, takeHex(2));
        } else if (isScript && accept("u{")) {
            appendCodePoint(content, takeHex(m_rest.find('}')));
            take(1);
        } else if (isScript && accept("u")) {
            char32_t point = takeHex(4);
            if (point >= 0xD800 && point < 0xDC00 && accept("\\u")) {
                point = 0x10000 + ((point - 0xD800) << 10) + (takeHex(4) & 0x3FF);
            }
            appendCodePoint(content, point);
        } else if (!isScript || !accept("\n")) {
            content += take(1);
        }
    }

    std::string_view takeWhile(const auto& belongs) {
        return take(static_cast<std::size_t>(std::ranges::find_if_not(m_rest, belongs) - m_rest.begin()));
    }

    void copyNumber() {
        if (accept("0x") || accept("0X")) {
            const std::size_t count =
                std::min(m_rest.find_first_not_of("0123456789abcdefABCDEF"), m_rest.size());
            m_hasFailed = count > 8;
            m_out += std::to_string(static_cast<std::uint32_t>(takeHex(count)));
            return;
        }
        std::string number(takeWhile(isDigit));
        const bool isBeyondInt = number.size() > 10 || (number.size() == 10 && number > "2147483648");
        if (accept(".") || isBeyondInt) {
            const std::string_view fraction = takeWhile(isDigit);
            number = fmt::format("{}.{}", number.empty() ? "0" : number, fraction.empty() ? "0" : fraction);
        }
        // An exponent or a unit, but not the mark of a C float.
        const std::string_view ending = takeWhile([](char byte) { return byte > 0 && isWordByte(byte); });
        m_out += number;
        m_out += ending == "f" ? "" : ending;
    }

    /// Words joined by dots.
    std::string_view takeChain() {
        std::size_t length = 0;
        while ((isWordByte(peek(length)) && !typesetSignAt(m_rest.substr(length))) ||
               (peek(length) == '.' && isWordByte(peek(length + 1)))) {
            ++length;
        }
        return take(length);
    }

    std::optional<std::string> eventFieldOf(std::string_view chain) const {
        if (chain == "_event.name" || (m_dialect == Dialect::Xstate && chain == "event.type")) {
            return "event.name";
        }
        if (takeSign(chain, "_event.data.") || (m_dialect == Dialect::Xstate && takeSign(chain, "event."))) {
            if (chain.find('.') == std::string_view::npos) {
                return "event." + paramNameFrom(chain);
            }
        }
        return std::nullopt;
    }

    std::string spellingOf(std::string_view chain) {
        constexpr std::pair<std::string_view, std::string_view> library[] = {
            {"Math.min", "min"},       {"Math.max", "max"},     {"Math.abs", "abs"},
            {"Math.trunc", "int"},     {"Math.floor", "floor"}, {"Math.ceil", "ceil"},
            {"Math.round", "nearest"}, {"String", "str"},       {"console.log", "log"}};
        constexpr std::string_view unsupported[] = {
            "null",       "undefined", "nil",           "NaN", "Infinity", "this", "_event",
            "_sessionid", "_name",     "_ioprocessors", "_x",  "None",     "NULL"};
        for (const auto& [theirs, ours] : library) {
            if (chain == theirs) {
                return fmt::format("{}{}", libraryMark, ours);
            }
        }
        if (std::string word = lowerCaseAscii(chain); word == "true" || word == "false") {
            return word;
        }
        if (chain == "In" && peek(0) == '(') {
            return "in";
        }
        constexpr std::string_view length = ".length";
        const bool isLength = chain.ends_with(length) && !eventFieldOf(chain);
        chain.remove_suffix(isLength ? length.size() : 0);
        if (m_dialect != Dialect::Scxml && !takeSign(chain, "context.")) {
            takeSign(chain, "ctx.");
        }
        const std::optional<std::string> field = eventFieldOf(chain);
        const bool isWholeObject = m_dialect == Dialect::Xstate && (chain == "context" || chain == "event");
        const bool isMember = m_dialect != Dialect::Label && chain.find('.') != std::string_view::npos;
        m_hasFailed = m_hasFailed ||
                      (!field && (isWholeObject || isMember || std::ranges::count(unsupported, chain) > 0));
        const std::string name = field.value_or(std::string(chain));
        return isLength ? fmt::format("{}len({})", libraryMark, name) : name;
    }

    std::string_view m_rest;
    Dialect m_dialect;
    std::string m_out;
    std::string m_lastName;
    /// After `*=`, which is written out with a bracket that the statement's end closes.
    bool m_isInLongAssignment = false;
    bool m_hasFailed = false;
};

} // namespace

std::optional<std::string> withoutScriptEscapes(std::string_view content) {
    return Respeller(content, Dialect::Xstate).contentUntil('\0');
}

std::optional<std::string> respelled(std::string_view code, Dialect dialect) {
    return Respeller(code, dialect).respell();
}

} // namespace statewick::importing

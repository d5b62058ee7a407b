#pragma once

#include "core/base/result.h"

#include <cstdint>
#include <optional>

namespace statewick::importing {

/// Goes through the words, strings and comments of Lua, for the passes that read it. After a failure it is at
/// the end.
class LuaScanner {
protected:
    explicit LuaScanner(std::string_view text) : m_text(text) {}

    char peek(std::size_t ahead = 0) const;
    void fail(std::size_t offset, std::string message);
    void skipBlanks();
    bool accept(char sign);
    std::string_view word();
    /// `a`, `a.b` or `a:b`.
    std::string_view dottedName();
    /// The number of equals signs in `[==[`, if that comes next.
    std::optional<std::size_t> longBracketLevel() const;
    std::string string();
    bool isAtEndOfValue();
    /// Moves to the end of an expression, through any functions in it.
    void skipCode();
    static int blocksOpenedBy(std::string_view word);
    bool isAtString() const { return peek() == '"' || peek() == '\'' || longBracketLevel(); }

    std::string_view m_text;
    std::size_t m_at = 0;
    std::optional<Error> m_error;

private:
    /// Code that is copied from a web page has these.
    bool isAtNoBreakSpace() const { return m_text.substr(m_at).starts_with("\u00A0"); }
    std::uint32_t digits(std::size_t most, int base);
    void appendEscaped(std::string& content);
};

} // namespace statewick::importing

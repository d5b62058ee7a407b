#pragma once

#include "core/base/result.h"

#include <cstdint>
#include <string_view>
#include <vector>

namespace statewick::importing {

/// A token's place in its ScriptTokens.
using TokenIndex = int;
inline constexpr TokenIndex noToken = -1;

struct ScriptToken {
    /// A template is a Sign for each backtick, with Text and `${ }` between them.
    enum class Kind : std::uint8_t { End, Word, Number, String, Text, Pattern, Sign };

    std::string_view text = {};
    /// For a bracket, the other one of its pair.
    TokenIndex partner = noToken;
    /// The innermost bracket that is open here.
    TokenIndex around = noToken;
    Kind kind = Kind::End;
    bool startsLine = false;

    bool is(std::string_view spelling) const { return text == spelling && kind != Kind::Text; }
    bool isWord() const { return kind == Kind::Word; }
};

/// JavaScript or TypeScript as tokens, with its brackets paired. It takes whatever else a file has, such as
/// JSX, since only a few expressions of it are ever parsed. Each `>` is a token, so that `A<B<C>>` closes.
class ScriptTokens {
public:
    static Result<ScriptTokens> read(std::string_view text);

    TokenIndex count() const { return static_cast<TokenIndex>(m_tokens.size()); }
    /// Of the kind End outside the text.
    const ScriptToken& operator[](TokenIndex index) const {
        return index >= 0 && index < count() ? m_tokens[index] : m_end;
    }
    /// The next token, after all that is inside this one if it opens a bracket.
    TokenIndex after(TokenIndex index) const { return std::max(index, (*this)[index].partner) + 1; }
    std::size_t offsetOf(TokenIndex index) const {
        return static_cast<std::size_t>((*this)[index].text.data() - m_text.data());
    }
    /// From the start of one token to the end of another.
    std::string_view textOf(TokenIndex first, TokenIndex last) const;
    std::string_view text() const { return m_text; }

    /// The token after `<A, B>`; or `index` if there are no type arguments there.
    TokenIndex afterTypeArguments(TokenIndex index) const;
    /// The token after the TypeScript type that starts at `index`.
    TokenIndex afterType(TokenIndex index) const;

private:
    std::string_view m_text;
    std::vector<ScriptToken> m_tokens;
    ScriptToken m_end;
};

} // namespace statewick::importing

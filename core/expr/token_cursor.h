#pragma once

#include "core/expr/lexer.h"

#include <optional>

namespace statewick::inline charts {

/// Walks the tokens of one piece of code, and keeps its first error. After an error only End follows,
/// so that parsers unwind without checking at each step.
class TokenCursor {
public:
    TokenCursor(std::string_view code, CodeKind kind);

    const Token& peek(std::size_t ahead = 0) const;
    const Token& take();
    /// Takes the next token if it is this word or symbol.
    bool accept(std::string_view spelling);
    void expect(std::string_view spelling);
    bool atEnd() const { return peek().kind == Token::Kind::End; }
    /// Fails unless every token was taken.
    void expectEnd();
    std::size_t lastEnd() const { return m_lastEnd; }

    /// A quoted name, or words joined by `separator`, as a Syntax of the given kind.
    Syntax takeName(Syntax::Kind kind, std::string_view separator, std::string_view wanted);

    void fail(std::string message, Span span);
    /// Fails at the next token, saying what was `wanted` in its place.
    void failExpecting(std::string_view wanted);
    const std::optional<CodeError>& error() const { return m_error; }

    /// Counts one level of nesting for as long as it lives, and fails past the limit.
    class Nesting {
    public:
        explicit Nesting(TokenCursor& cursor);
        ~Nesting() { --m_cursor.m_depth; }
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;

    private:
        TokenCursor& m_cursor;
    };

private:
    std::string_view m_code;
    std::vector<Token> m_tokens;
    std::size_t m_next = 0;
    std::size_t m_lastEnd = 0;
    int m_depth = 0;
    std::optional<CodeError> m_error;
};

} // namespace statewick::inline charts

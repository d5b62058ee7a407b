#include "core/expr/token_cursor.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

namespace statewick::inline charts {
namespace {

bool isUnitOfTime(const Token& token) {
    return token.kind == Token::Kind::Word &&
           (token.is("s") || token.is("ms") || token.text.starts_with("sec") ||
            token.text.starts_with("min") || token.text.starts_with("milli"));
}

/// Keeps only the line ends that separate statements.
std::vector<Token> withoutIdleLineEnds(std::vector<Token> tokens, CodeKind kind) {
    std::vector<Token> kept;
    kept.reserve(tokens.size());
    int openBrackets = 0;
    for (Token& token : tokens) {
        if (token.is("(") || token.is("[")) {
            ++openBrackets;
        } else if (token.is(")") || token.is("]")) {
            --openBrackets;
        }
        const bool followsLineEnd = !kept.empty() && kept.back().kind == Token::Kind::LineEnd;
        if (token.kind == Token::Kind::LineEnd &&
            (kind == CodeKind::Expression || openBrackets > 0 || kept.empty() || followsLineEnd ||
             awaitsOperand(kept.back()))) {
            continue;
        }
        if (followsLineEnd && (token.is("else") || token.is("{"))) {
            kept.pop_back();
        }
        kept.push_back(std::move(token));
    }
    return kept;
}

} // namespace

TokenCursor::TokenCursor(std::string_view code, CodeKind kind)
    : m_code(code), m_tokens(withoutIdleLineEnds(tokenize(code), kind)) {}

const Token& TokenCursor::peek(std::size_t ahead) const {
    return m_error ? m_tokens.back() : m_tokens[std::min(m_next + ahead, m_tokens.size() - 1)];
}

const Token& TokenCursor::take() {
    const Token& token = peek();
    m_lastEnd = token.span.end;
    ++m_next;
    return token;
}

bool TokenCursor::accept(std::string_view spelling) {
    if (!peek().is(spelling)) {
        return false;
    }
    take();
    return true;
}

void TokenCursor::expect(std::string_view spelling) {
    if (!accept(spelling)) {
        failExpecting(quote(spelling));
    }
}

void TokenCursor::expectEnd() {
    if (!atEnd()) {
        failExpecting(phrase("an operator, or nothing more"));
    }
}

Syntax TokenCursor::takeName(Syntax::Kind kind, std::string_view separator, std::string_view wanted) {
    Syntax syntax{kind, peek().span};
    if (peek().kind == Token::Kind::String) {
        syntax.name = take().text;
    } else if (peek().kind == Token::Kind::Word) {
        syntax.name = take().text;
        while (peek().is(separator) && peek(1).kind == Token::Kind::Word) {
            syntax.name += take().text;
            syntax.name += take().text;
        }
    } else {
        failExpecting(wanted);
    }
    syntax.span.end = m_lastEnd;
    syntax.nameSpan = syntax.span;
    return syntax;
}

void TokenCursor::fail(std::string message, Span span) {
    if (!m_error) {
        m_error = CodeError{CodeError::Kind::Syntax, std::move(message), span};
    }
}

void TokenCursor::failExpecting(std::string_view wanted) {
    const Token& token = peek();
    if (token.kind == Token::Kind::Invalid) {
        fail(token.text, token.span);
    } else if (!m_error && m_next > 0 && m_next <= m_tokens.size() &&
               m_tokens[m_next - 1].kind == Token::Kind::Number && isUnitOfTime(token)) {
        fail(
            phrase("a time is a number and its unit with no space between; write it as in 150ms, 2s or 1min"),
            token.span);
    } else if (token.is("=")) {
        fail(phrase("a single = gives a variable a value; to compare, write =="), token.span);
    } else if (token.kind == Token::Kind::End || token.kind == Token::Kind::LineEnd) {
        fail(phrase("this ends too soon; add {}", wanted), token.span);
    } else {
        const std::string_view found = m_code.substr(token.span.begin, token.span.end - token.span.begin);
        fail(phrase("{} does not belong here; write {}", quote(found), wanted), token.span);
    }
}

TokenCursor::Nesting::Nesting(TokenCursor& cursor) : m_cursor(cursor) {
    if (++cursor.m_depth > bounds::nesting) {
        cursor.fail(phrase("this is nested past the limit of {} levels; simplify it", bounds::nesting),
                    cursor.peek().span);
    }
}

} // namespace statewick::inline charts

#include "core/expr/parser.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"

#include <limits>

namespace statewick::inline charts {
namespace {

/// Loosest first.
enum class Level { Or, And, Not, Equality, Comparison, Sum, Product, Unary };

class ExpressionParser {
public:
    explicit ExpressionParser(TokenCursor& cursor) : m_cursor(cursor) {}

    Syntax conditional() {
        Syntax condition = atLevel(Level::Or);
        if (!m_cursor.accept("?")) {
            return condition;
        }
        Syntax syntax{Kind::Conditional, condition.span};
        adopt(syntax, std::move(condition));
        adopt(syntax, nested());
        m_cursor.expect(":");
        adopt(syntax, nested());
        return syntax;
    }

    void arguments(Syntax& call) {
        m_cursor.expect("(");
        if (!m_cursor.peek().is(")")) {
            do {
                adopt(call, nested());
            } while (m_cursor.accept(","));
        }
        m_cursor.expect(")");
        call.span.end = m_cursor.lastEnd();
    }

private:
    using Kind = Syntax::Kind;

    Syntax nested() {
        const TokenCursor::Nesting nesting(m_cursor);
        return conditional();
    }

    void adopt(Syntax& parent, Syntax child) {
        parent.height = std::max(parent.height, child.height + 1);
        parent.span.end = m_cursor.lastEnd();
        if (parent.height > bounds::expressionHeight) {
            m_cursor.fail(
                phrase("this chains operators past the limit of {}; split it up", bounds::expressionHeight),
                child.span);
        }
        parent.children.push_back(std::move(child));
    }

    /// The operator of this level that comes next, in its symbolic spelling.
    std::string_view nextOperator(Level level) const {
        struct Operator {
            Level level;
            std::string_view symbol;
            std::string_view word = symbol;
        };
        static constexpr Operator operators[] = {
            {Level::Or, "||", "or"},  {Level::And, "&&", "and"}, {Level::Equality, "=="},
            {Level::Equality, "!="},  {Level::Comparison, "<"},  {Level::Comparison, "<="},
            {Level::Comparison, ">"}, {Level::Comparison, ">="}, {Level::Sum, "+"},
            {Level::Sum, "-"},        {Level::Product, "*"},     {Level::Product, "/"},
            {Level::Product, "%"}};
        const Token& token = m_cursor.peek();
        for (const Operator& candidate : operators) {
            if (candidate.level == level && (token.is(candidate.symbol) || token.is(candidate.word))) {
                return candidate.symbol;
            }
        }
        return {};
    }

    Syntax atLevel(Level level) {
        if (level == Level::Unary) {
            return unary();
        }
        if (level == Level::Not && m_cursor.peek().is("not")) {
            return prefixed("!", Level::Not);
        }
        const auto tighter = static_cast<Level>(static_cast<int>(level) + 1);
        Syntax left = atLevel(tighter);
        bool isChain = false;
        for (std::string_view symbol = nextOperator(level); !symbol.empty(); symbol = nextOperator(level)) {
            const Span symbolSpan = m_cursor.take().span;
            if (!isChain) {
                Syntax binary{Kind::Binary, left.span, std::string(symbol), symbolSpan};
                adopt(binary, std::move(left));
                left = std::move(binary);
                isChain = level == Level::Or || level == Level::And;
            }
            adopt(left, atLevel(tighter));
        }
        return left;
    }

    Syntax prefixed(std::string symbol, Level operandLevel) {
        const TokenCursor::Nesting nesting(m_cursor);
        const Span span = m_cursor.take().span;
        Syntax syntax{Kind::Unary, span, std::move(symbol), span};
        adopt(syntax, atLevel(operandLevel));
        return syntax;
    }

    Syntax unary() {
        // The smallest int has no positive twin to negate.
        if (m_cursor.peek().is("-") && m_cursor.peek(1).kind == Token::Kind::Number) {
            const std::size_t begin = m_cursor.take().span.begin;
            Syntax literal = number(-1);
            literal.span.begin = begin;
            return literal;
        }
        if (m_cursor.peek().is("-") || m_cursor.peek().is("!")) {
            return prefixed(m_cursor.peek().text, Level::Unary);
        }
        Syntax operand = primary();
        while (m_cursor.accept("[")) {
            Syntax index{Kind::Index, operand.span};
            adopt(index, std::move(operand));
            adopt(index, nested());
            m_cursor.expect("]");
            index.span.end = m_cursor.lastEnd();
            operand = std::move(index);
        }
        return operand;
    }

    static Syntax literal(Value value, Span span) { return {.span = span, .literal = std::move(value)}; }

    Syntax number(int sign) {
        using Range = std::numeric_limits<std::int32_t>;
        const Token& token = m_cursor.take();
        const double value = sign * token.number;
        if (token.isFloat) {
            return literal(value, token.span);
        }
        if (value < Range::min() || value > Range::max()) {
            m_cursor.fail(phrase("this is too large for an int, which ends at 2147483647; use a smaller "
                                 "number or a float"),
                          token.span);
            return {};
        }
        return literal(static_cast<std::int32_t>(value), token.span);
    }

    Syntax primary() {
        const Token& token = m_cursor.peek();
        if (token.kind == Token::Kind::Number) {
            return number(1);
        }
        if (token.kind == Token::Kind::String) {
            return literal(m_cursor.take().text, token.span);
        }
        if (token.is("true") || token.is("false")) {
            return literal(m_cursor.take().is("true"), token.span);
        }
        if (m_cursor.accept("(")) {
            Syntax inner = nested();
            m_cursor.expect(")");
            inner.span = {token.span.begin, m_cursor.lastEnd()};
            return inner;
        }
        if (token.kind == Token::Kind::Word && !isReservedWord(token.text)) {
            return named();
        }
        m_cursor.failExpecting(phrase("a value"));
        return {};
    }

    /// Whether `(Look)`, `(Calm/Look)` or `("Walk home")` comes next.
    bool opensStateReference() const {
        std::size_t last = 1;
        while (m_cursor.peek(last).kind == Token::Kind::Word && m_cursor.peek(last + 1).is("/")) {
            last += 2;
        }
        const Token::Kind kind = m_cursor.peek(last).kind;
        return m_cursor.peek().is("(") &&
               (kind == Token::Kind::Word || (kind == Token::Kind::String && last == 1)) &&
               m_cursor.peek(last + 1).is(")");
    }

    /// A declaration may hide `elapsed`, so the argument is kept as a value too, wherever it can be one.
    void elapsedArgument(Syntax& call) {
        std::string reference;
        bool isValue = true;
        for (std::size_t ahead = 1; !m_cursor.peek(ahead).is(")"); ++ahead) {
            const Token& token = m_cursor.peek(ahead);
            reference += token.text;
            isValue = isValue && (token.kind != Token::Kind::Word || !isReservedWord(token.text) ||
                                  token.is("true") || token.is("false"));
        }
        call.kind = Kind::Call;
        call.literal = std::move(reference);
        if (isValue) {
            return arguments(call);
        }
        m_cursor.take();
        adopt(call, m_cursor.takeName(Kind::Name, "/", {}));
        m_cursor.take();
    }

    Syntax named() {
        const Token& word = m_cursor.take();
        Syntax syntax{Kind::Name, word.span, word.text, word.span};
        if (word.is("event") && m_cursor.accept(".")) {
            syntax = m_cursor.takeName(Kind::EventField, {}, phrase("the name of a param"));
        } else if (word.is("in") && m_cursor.accept("(")) {
            syntax = m_cursor.takeName(Kind::InState, "/", phrase("the name of a state"));
            if (!m_cursor.accept(")")) {
                m_cursor.failExpecting(phrase("')', with the name in quotes if it has spaces"));
            }
        } else if (word.is("elapsed") && opensStateReference()) {
            elapsedArgument(syntax);
        } else if (m_cursor.accept(".")) {
            const Syntax member = m_cursor.takeName(Kind::Name, {}, phrase("one of an enum's values"));
            syntax.kind = Kind::Member;
            adopt(syntax, literal(member.name, member.nameSpan));
        } else if (m_cursor.peek().is("(")) {
            syntax.kind = Kind::Call;
            arguments(syntax);
        }
        syntax.span = {word.span.begin, m_cursor.lastEnd()};
        return syntax;
    }

    TokenCursor& m_cursor;
};

} // namespace

Syntax parseExpression(TokenCursor& cursor) {
    return ExpressionParser(cursor).conditional();
}

void parseCallArguments(TokenCursor& cursor, Syntax& call) {
    ExpressionParser(cursor).arguments(call);
}

} // namespace statewick::inline charts

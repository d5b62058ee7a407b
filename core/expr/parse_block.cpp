#include "core/base/phrase.h"
#include "core/expr/parser.h"

#include <algorithm>

namespace statewick::inline charts {
namespace {

class BlockParser {
public:
    explicit BlockParser(TokenCursor& cursor) : m_cursor(cursor) {}

    Syntax statements() {
        Syntax block{Kind::Block, m_cursor.peek().span};
        while (!m_cursor.atEnd() && !m_cursor.peek().is("}")) {
            if (endsStatement(m_cursor.peek())) {
                m_cursor.take();
                continue;
            }
            const std::size_t begin = m_cursor.peek().span.begin;
            Syntax& added = block.children.emplace_back(statement());
            added.span = {begin, m_cursor.lastEnd()};
            if (added.kind != Kind::If && !endsStatement(m_cursor.peek())) {
                m_cursor.failExpecting(phrase("';' between two statements"));
            }
        }
        block.span.end = m_cursor.lastEnd();
        return block;
    }

private:
    using Kind = Syntax::Kind;

    static bool endsStatement(const Token& token) {
        return token.kind == Token::Kind::LineEnd || token.kind == Token::Kind::End || token.is(";") ||
               token.is("}");
    }

    static Syntax wrap(Kind kind, Syntax child) {
        Syntax syntax{kind, child.span};
        syntax.children.push_back(std::move(child));
        return syntax;
    }

    Syntax statement() {
        if (m_cursor.accept("if")) {
            return branches();
        }
        const Token& word = m_cursor.peek();
        const Token& next = m_cursor.peek(1);
        if (word.kind != Token::Kind::Word || isReservedWord(word.text)) {
            m_cursor.failExpecting(phrase("a statement, such as hp -= 1 or say('hi')"));
            return {};
        }
        if (next.is("=") || next.is("+=") || next.is("-=")) {
            return assignment();
        }
        // The statement words are not reserved: `log` may be a variable, and `send` a game call.
        if (word.is("log") && !endsStatement(next) && !isWholeCall()) {
            m_cursor.take();
            return wrap(Kind::Log, parseExpression(m_cursor));
        }
        const bool nameFollows = next.kind == Token::Kind::Word || next.kind == Token::Kind::String;
        if (nameFollows && m_cursor.accept("raise")) {
            return parseEvent(m_cursor, Kind::Raise);
        }
        if (nameFollows && m_cursor.accept("send")) {
            return send();
        }
        if (nameFollows && m_cursor.accept("cancel")) {
            return m_cursor.takeName(Kind::Cancel, ".", phrase("a label"));
        }
        return call();
    }

    /// Whether the statement is one word and one pair of brackets, as `log("a")` is and `log ("a") + b` is
    /// not.
    bool isWholeCall() const {
        int open = 0;
        std::size_t ahead = 1;
        do {
            const Token& token = m_cursor.peek(ahead++);
            if (token.kind == Token::Kind::End) {
                return false;
            }
            open += static_cast<int>(token.is("(")) - static_cast<int>(token.is(")"));
        } while (open > 0);
        return m_cursor.peek(1).is("(") && endsStatement(m_cursor.peek(ahead));
    }

    Syntax assignment() {
        Syntax syntax = wrap(Kind::Assign, m_cursor.takeName(Kind::Name, {}, phrase("a variable")));
        syntax.nameSpan = m_cursor.peek().span;
        syntax.name = m_cursor.take().text;
        syntax.children.push_back(parseExpression(m_cursor));
        return syntax;
    }

    Syntax call() {
        Syntax syntax = m_cursor.takeName(Kind::Call, {}, phrase("an action"));
        const Token& next = m_cursor.peek();
        if (next.is("(")) {
            parseCallArguments(m_cursor, syntax);
        } else if (next.is("*=") || next.is("/=")) {
            m_cursor.fail(
                phrase("there is no {0}; write {1} = {1} {2} ...", next.text, syntax.name, next.text[0]),
                next.span);
        } else if (next.is("==")) {
            m_cursor.fail(phrase("== only compares; to give a variable a value, write a single ="),
                          next.span);
        } else if (!endsStatement(next)) {
            m_cursor.failExpecting(phrase("=, += or -= to assign, or (...) to call"));
        }
        return syntax;
    }

    Syntax send() {
        Syntax syntax = parseEvent(m_cursor, Kind::Send);
        const auto acceptOnce = [&](std::string_view word, Kind kind) {
            const auto isSame = [kind](const Syntax& child) { return child.kind == kind; };
            return std::ranges::none_of(syntax.children, isSame) && m_cursor.accept(word);
        };
        while (true) {
            if (acceptOnce("after", Kind::After)) {
                syntax.children.push_back(wrap(Kind::After, parseExpression(m_cursor)));
            } else if (acceptOnce("as", Kind::Label)) {
                syntax.children.push_back(m_cursor.takeName(Kind::Label, ".", phrase("a label")));
            } else if (acceptOnce("to", Kind::Recipient)) {
                syntax.children.push_back(wrap(Kind::Recipient, parseExpression(m_cursor)));
            } else {
                return syntax;
            }
        }
    }

    Syntax braced() {
        const TokenCursor::Nesting nesting(m_cursor);
        m_cursor.expect("{");
        Syntax block = statements();
        m_cursor.expect("}");
        return block;
    }

    Syntax branches() {
        Syntax syntax{Kind::If};
        do {
            syntax.children.push_back(parseExpression(m_cursor));
            syntax.children.push_back(braced());
            if (!m_cursor.accept("else")) {
                return syntax;
            }
        } while (m_cursor.accept("if"));
        syntax.children.push_back(braced());
        return syntax;
    }

    TokenCursor& m_cursor;
};

} // namespace

Syntax parseEvent(TokenCursor& cursor, Syntax::Kind kind) {
    Syntax event = cursor.takeName(kind, ".", phrase("the name of an event"));
    if (!cursor.accept("(") || cursor.accept(")")) {
        return event;
    }
    do {
        if (!cursor.peek(1).is(":")) {
            cursor.failExpecting(phrase("a param's name and its value, as in damage: 3"));
        }
        Syntax& argument =
            event.children.emplace_back(cursor.takeName(Syntax::Kind::Argument, {}, phrase("a param")));
        cursor.expect(":");
        argument.children.push_back(parseExpression(cursor));
    } while (cursor.accept(","));
    cursor.expect(")");
    return event;
}

Result<Syntax, CodeError> parseCode(std::string_view code, CodeKind kind) {
    TokenCursor cursor(code, kind);
    Syntax syntax = kind == CodeKind::Block ? BlockParser(cursor).statements() : parseExpression(cursor);
    if (cursor.peek().is("}")) {
        cursor.fail(phrase("this } closes nothing; remove it"), cursor.peek().span);
    }
    cursor.expectEnd();
    if (cursor.error()) {
        return *cursor.error();
    }
    return syntax;
}

} // namespace statewick::inline charts

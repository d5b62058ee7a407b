#include "core/import/script/script_parser.h"

#include "core/base/bounds.h"
#include "core/import/model/words.h"
#include "core/import/script/script_literals.h"

#include <algorithm>

namespace statewick::importing {
namespace {

using NodeKind = ScriptNode::Kind;

int precedenceOf(std::string_view sign) {
    constexpr std::string_view levels[] = {
        " ?? || ", " && ",    " | ^ & ", " == != === !== ", " < <= > >= in instanceof ", " << ",
        " + - ",   " * / % ", " ** "};
    const std::string spaced = ' ' + std::string(sign.substr(0, 12)) + ' ';
    const auto* level = std::ranges::find_if(
        levels, [&](std::string_view each) { return each.find(spaced) != std::string_view::npos; });
    return level == std::end(levels) ? 0 : static_cast<int>(level - std::begin(levels)) + 1;
}

class ScriptParser {
public:
    ScriptParser(const ScriptTokens& tokens, TokenIndex start) : m_tokens(tokens), m_at(start) {}

    ScriptNode expression() {
        // A state is two levels deep in its parent, and a machine as deep as the limit must still be read.
        constexpr int deepest = 3 * bounds::nesting;
        const TokenIndex start = m_at;
        if (m_depth >= deepest) {
            return skipItem(start);
        }
        ++m_depth;
        ScriptNode node = binary(1);
        if (accept("?")) {
            ScriptNode yes = expression();
            node = accept(":")
                       ? make(NodeKind::Conditional, start, std::move(node), std::move(yes), expression())
                       : skipItem(start);
        } else if (peek().kind == ScriptToken::Kind::Sign && peek().text.ends_with('=')) {
            ++m_at;
            expression();
            node = make(NodeKind::Opaque, start);
        }
        --m_depth;
        return node;
    }

    ScriptNode enumMembers() {
        double next = 0;
        return list(NodeKind::Object, [&] {
            const TokenIndex start = m_at;
            ScriptNode name = key();
            ScriptNode value = accept("=") ? expression() : literal(start, scriptNumber(next));
            next = value.literal.toDouble().value_or(next) + 1;
            return make(NodeKind::Property, start, std::move(name), std::move(value));
        });
    }

private:
    const ScriptToken& peek(int ahead = 0) const { return m_tokens[m_at + ahead]; }
    bool opens(std::string_view bracket) const { return peek().is(bracket) && peek().partner > m_at; }

    bool accept(std::string_view text) {
        const bool isThere = peek().is(text);
        m_at += isThere ? 1 : 0;
        return isThere;
    }

    ScriptNode finished(ScriptNode node, TokenIndex start) const {
        node.token = start;
        node.written = m_tokens.textOf(start, m_at - 1);
        for (const ScriptNode& child : node.children) {
            node.height = std::max(node.height, child.height + 1);
        }
        // Whatever walks the tree then has a bounded stack.
        return node.height > 2 * bounds::expressionHeight
                   ? ScriptNode{NodeKind::Opaque, node.written, {}, start}
                   : std::move(node);
    }

    template <class... Children>
    ScriptNode make(NodeKind kind, TokenIndex start, Children... children) const {
        ScriptNode node{kind};
        (node.children.push_back(std::move(children)), ...);
        return finished(std::move(node), start);
    }

    ScriptNode literal(TokenIndex start, Json value) const {
        return finished({.kind = NodeKind::Literal, .literal = std::move(value)}, start);
    }

    bool isAtClosing() const {
        return peek().kind == ScriptToken::Kind::End || (peek().partner != noToken && peek().partner < m_at);
    }

    /// Gives up on all from `start` to the next comma.
    ScriptNode skipItem(TokenIndex start) {
        while (!isAtClosing() && !peek().is(",") && !peek().is(";")) {
            m_at = m_tokens.after(m_at);
        }
        return make(NodeKind::Opaque, start);
    }

    /// The items between the bracket here and its partner.
    template <class ReadItem>
    ScriptNode list(NodeKind kind, const ReadItem& readItem) {
        const TokenIndex start = m_at++;
        const TokenIndex closing = m_tokens[start].partner;
        ScriptNode node{kind};
        while (m_at < closing) {
            const TokenIndex first = m_at;
            ScriptNode item = accept("...") ? make(NodeKind::Spread, first, expression()) : readItem();
            if (m_at != closing && !peek().is(",")) {
                item = skipItem(first);
            }
            node.children.push_back(std::move(item));
            ++m_at;
        }
        m_at = std::max(closing, start) + 1;
        return finished(std::move(node), start);
    }

    ScriptNode binary(int least) {
        const TokenIndex start = m_at;
        ScriptNode left = unary();
        while (true) {
            if (peek().isWord() && !peek().startsLine && (accept("as") || accept("satisfies"))) {
                m_at = m_tokens.afterType(m_at);
                continue;
            }
            const bool isAtLeast = peek().is(">") && peek(1).is("=");
            const std::string_view sign = isAtLeast ? ">=" : peek().text;
            const int precedence = peek().kind == ScriptToken::Kind::Text ? 0 : precedenceOf(sign);
            if (precedence < least) {
                return left;
            }
            m_at += isAtLeast ? 2 : 1;
            left = make(NodeKind::Binary, start, std::move(left), binary(precedence + 1));
            left.text = sign;
        }
    }

    ScriptNode unary() {
        const TokenIndex start = m_at;
        while (isOneOf(peek().text,
                       {"!", "-", "+", "~", "++", "--", "typeof", "void", "await", "delete", "new"})) {
            ++m_at;
        }
        const TokenIndex operand = m_at;
        // A cast, or the type params of a function.
        m_at = m_tokens.afterTypeArguments(m_at);
        ScriptNode node = postfix();
        for (TokenIndex sign = operand - 1; sign >= start; --sign) {
            node = make(NodeKind::Unary, sign, std::move(node));
            node.text = m_tokens[sign].text;
        }
        return node;
    }

    ScriptNode postfix() {
        const TokenIndex start = m_at;
        ScriptNode node = primary();
        while (node.kind != NodeKind::Function || m_tokens[start].is("(")) {
            const bool isOptional = accept("?.");
            const TokenIndex arguments = m_tokens.afterTypeArguments(m_at);
            m_at = m_tokens[arguments].is("(") ? arguments : m_at;
            if (opens("(")) {
                ScriptNode call = list(NodeKind::Call, [this] { return expression(); });
                call.children.insert(call.children.begin(), std::move(node));
                node = finished(std::move(call), start);
            } else if (opens("[")) {
                node = make(NodeKind::Member, start, std::move(node), inBrackets());
            } else if ((isOptional || accept(".")) && peek().isWord()) {
                node = make(NodeKind::Member, start, std::move(node), key());
            } else if (opens("`") || (!peek().startsLine && (peek().is("++") || peek().is("--")))) {
                m_at = m_tokens.after(m_at);
                node = make(NodeKind::Opaque, start);
            } else if (peek().startsLine || !accept("!")) {
                break;
            }
        }
        return node;
    }

    ScriptNode inBrackets() {
        const TokenIndex start = m_at++;
        ScriptNode node = expression();
        const bool isWhole = m_at == m_tokens[start].partner;
        m_at = m_tokens.after(start);
        return isWhole ? std::move(node) : make(NodeKind::Opaque, start);
    }

    ScriptNode primary() {
        const TokenIndex start = m_at;
        const bool isAsync = peek().is("async") && (peek(1).isWord() || peek(1).is("("));
        m_at += isAsync ? 1 : 0;
        if (accept("function")) {
            const bool isGenerator = accept("*");
            m_at = m_tokens.afterTypeArguments(m_at + (peek().isWord() ? 1 : 0));
            return function(start, isAsync || isGenerator);
        }
        if ((peek().isWord() && peek(1).is("=>")) ||
            (opens("(") && m_tokens[bodyAfterParams(m_tokens, m_at)].is("=>"))) {
            return function(start, isAsync);
        }
        if (opens("(")) {
            return inBrackets();
        }
        if (opens("[")) {
            return list(NodeKind::Array, [this] { return expression(); });
        }
        if (opens("{")) {
            return list(NodeKind::Object, [this] { return property(); });
        }
        return opens("`") ? templateParts() : word();
    }

    ScriptNode word() {
        const TokenIndex start = m_at;
        const ScriptToken& token = peek();
        if (token.kind == ScriptToken::Kind::Sign || token.kind == ScriptToken::Kind::End) {
            return skipItem(start);
        }
        ++m_at;
        if (std::optional<Json> value = scriptLiteralOf(token)) {
            return literal(start, std::move(*value));
        }
        m_at += token.kind == ScriptToken::Kind::Pattern && peek().isWord() && !peek().startsLine ? 1 : 0;
        return finished({.kind = token.isWord() ? NodeKind::Name : NodeKind::Opaque, .text = token.text},
                        start);
    }

    ScriptNode templateParts() {
        const TokenIndex start = m_at++;
        ScriptNode node{NodeKind::Template};
        while (m_at < m_tokens[start].partner) {
            const TokenIndex part = m_at;
            node.children.push_back(peek().kind == ScriptToken::Kind::Text ? word() : inBrackets());
            m_at = m_tokens.after(part);
        }
        m_at = m_tokens.after(start);
        return finished(std::move(node), start);
    }

    ScriptNode key() {
        if (opens("[")) {
            return inBrackets();
        }
        const TokenIndex start = m_at;
        return peek().isWord() ? literal(start, m_tokens[m_at++].text) : word();
    }

    ScriptNode property() {
        const TokenIndex start = m_at;
        const bool isAsync = isOneOf(peek().text, {"async", "get", "set"}) && peek(1).isWord();
        m_at += isAsync ? 1 : 0;
        ScriptNode name = key();
        m_at = m_tokens.afterTypeArguments(m_at);
        if (opens("(")) {
            return make(NodeKind::Property, start, std::move(name), function(start, isAsync));
        }
        m_at = accept(":") ? m_at : start;
        ScriptNode value = expression();
        return make(NodeKind::Property, start, std::move(name), std::move(value));
    }

    ScriptNode pattern() {
        const TokenIndex start = m_at;
        if (m_depth >= 3 * bounds::nesting) {
            return skipItem(start);
        }
        ++m_depth;
        ScriptNode node = opens("[")   ? list(NodeKind::Array, [this] { return withDefault(pattern()); })
                          : opens("{") ? list(NodeKind::Object, [this] { return propertyOfPattern(); })
                                       : word();
        --m_depth;
        return node;
    }

    ScriptNode propertyOfPattern() {
        const TokenIndex start = m_at;
        ScriptNode name = key();
        m_at = accept(":") ? m_at : start;
        ScriptNode target = withDefault(pattern());
        return make(NodeKind::Property, start, std::move(name), std::move(target));
    }

    ScriptNode withDefault(ScriptNode target) {
        const TokenIndex start = target.token;
        return accept("=") ? make(NodeKind::Default, start, std::move(target), expression())
                           : std::move(target);
    }

    ScriptNode typedPattern() {
        ScriptNode target = pattern();
        accept("?");
        m_at = accept(":") ? m_tokens.afterType(m_at) : m_at;
        return target;
    }

    /// From its params on. One that `waits` gives its result later, so its body says nothing.
    ScriptNode function(TokenIndex start, bool waits) {
        ScriptNode node{NodeKind::Function};
        if (peek().isWord()) {
            node.children.push_back(word());
        } else if (const TokenIndex body = opens("(") ? bodyAfterParams(m_tokens, m_at) : noToken;
                   body != noToken) {
            node = list(NodeKind::Function, [this] { return withDefault(typedPattern()); });
            m_at = body;
        } else {
            return skipItem(start);
        }
        accept("=>");
        const TokenIndex first = m_at;
        ScriptNode body = opens("{") ? statement() : make(NodeKind::Return, first, expression());
        node.children.push_back(waits ? make(NodeKind::Opaque, first) : std::move(body));
        return finished(std::move(node), start);
    }

    ScriptNode block() {
        const TokenIndex start = m_at++;
        ScriptNode node{NodeKind::Block};
        while (m_at < m_tokens[start].partner) {
            const TokenIndex first = m_at;
            node.children.push_back(statement());
            m_at = std::max(m_at, m_tokens.after(first));
        }
        m_at = m_tokens.after(start);
        return finished(std::move(node), start);
    }

    ScriptNode statement() {
        const TokenIndex start = m_at;
        if (m_depth >= 3 * bounds::nesting) {
            m_at = m_tokens.after(m_at);
            return make(NodeKind::Opaque, start);
        }
        ++m_depth;
        ScriptNode node = opens("{")                           ? block()
                          : peek().is("if") && peek(1).is("(") ? branches()
                                                               : simpleStatement();
        --m_depth;
        return node;
    }

    ScriptNode branches() {
        const TokenIndex start = m_at++;
        ScriptNode test = inBrackets();
        ScriptNode yes = statement();
        ScriptNode no = accept("else") ? statement() : make(NodeKind::Block, m_at);
        return make(NodeKind::Conditional, start, std::move(test), std::move(yes), std::move(no));
    }

    bool isAtEndOfStatement() const { return peek().is(";") || peek().startsLine || isAtClosing(); }

    ScriptNode simpleStatement() {
        const TokenIndex start = m_at;
        ScriptNode node = make(NodeKind::Block, start);
        if (accept("return")) {
            node = isAtEndOfStatement() ? make(NodeKind::Return, start)
                                        : make(NodeKind::Return, start, expression());
        } else if (accept("const") || accept("let") || accept("var")) {
            ScriptNode target = typedPattern();
            node = accept("=") ? make(NodeKind::Declaration, start, std::move(target), expression())
                               : make(NodeKind::Opaque, start);
        } else if (isOneOf(peek().text,
                           {"for", "while", "do", "switch", "try", "throw", "class", "break", "continue"})) {
            m_at = m_tokens.after(m_at + 1);
            node = make(NodeKind::Opaque, start);
        } else if (!peek().is(";")) {
            node = make(NodeKind::Effect, start, expression());
        }
        while (!isAtEndOfStatement()) {
            m_at = m_tokens.after(m_at);
            node = make(NodeKind::Opaque, start);
        }
        accept(";");
        return node;
    }

    const ScriptTokens& m_tokens;
    TokenIndex m_at;
    int m_depth = 0;
};

} // namespace

ScriptNode parseScriptExpression(const ScriptTokens& tokens, TokenIndex start) {
    return ScriptParser(tokens, start).expression();
}

ScriptNode parseScriptEnum(const ScriptTokens& tokens, TokenIndex brace) {
    return ScriptParser(tokens, brace).enumMembers();
}

TokenIndex bodyAfterParams(const ScriptTokens& tokens, TokenIndex bracket) {
    TokenIndex next = tokens.after(bracket);
    next = tokens[next].is(":") ? tokens.afterType(next + 1) : next;
    const bool isStatement = isOneOf(tokens[bracket - 1].text, {"if", "while", "switch"});
    return tokens[next].is("=>") || (tokens[next].is("{") && !isStatement) ? next : noToken;
}

} // namespace statewick::importing

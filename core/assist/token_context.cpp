#include "core/assist/token_context.h"

namespace statewick::inline analysis {
namespace {

using TokenRun = std::span<const Token>;

TokenRun withoutLast(TokenRun tokens, std::size_t count = 1) {
    return tokens.first(tokens.size() - count);
}

bool endsWith(TokenRun tokens, std::string_view spelling) {
    return !tokens.empty() && tokens.back().is(spelling);
}

bool endsWith(TokenRun tokens, std::string_view first, std::string_view second) {
    return endsWith(tokens, second) && endsWith(withoutLast(tokens), first);
}

/// Takes off `a.b.` or `A/B/`.
TokenRun withoutNameStart(TokenRun tokens, std::string_view separator) {
    while (tokens.size() > 1 && tokens.back().is(separator) &&
           withoutLast(tokens).back().kind == Token::Kind::Word) {
        tokens = withoutLast(tokens, 2);
    }
    return tokens;
}

bool awaitsStatement(TokenRun tokens) {
    if (tokens.empty() || endsWith(tokens, ";") || endsWith(tokens, "{") || endsWith(tokens, "}")) {
        return true;
    }
    if (tokens.back().kind != Token::Kind::LineEnd) {
        return false;
    }
    const TokenRun line = withoutLast(tokens);
    return line.empty() || !awaitsOperand(line.back()) || endsWith(line, ";") || endsWith(line, "{");
}

/// The statement that the tokens end in.
TokenRun lastStatement(TokenRun tokens) {
    // No statement that a person writes is longer, and colouring asks this for every word.
    constexpr std::size_t longest = 200;
    std::size_t length = 0;
    while (length < longest && !awaitsStatement(withoutLast(tokens, length))) {
        ++length;
    }
    return tokens.last(length);
}

/// The event whose params are being listed, if a param's name comes next in `raise hit(`.
std::optional<std::string> eventAwaitingParam(TokenRun statement) {
    std::string event;
    int open = 0;
    for (const Token& token : statement.subspan(1)) {
        event += open == 0 && !token.is("(") ? token.text : "";
        open += static_cast<int>(token.is("(")) - static_cast<int>(token.is(")"));
        if (open == 0 && (token.is(")") || token.is("after") || token.is("to"))) {
            return std::nullopt;
        }
    }
    const bool awaitsName = open == 1 && (endsWith(statement, "(") || endsWith(statement, ","));
    return awaitsName ? std::optional(event) : std::nullopt;
}

std::optional<TokenContext> statementContext(TokenRun statement) {
    using Kind = TokenContext::Kind;
    if (statement.empty()) {
        return TokenContext{Kind::Statement};
    }
    const Token& verb = statement.front();
    const TokenRun beforeName = withoutNameStart(statement, ".");
    const bool sends = verb.is("raise") || verb.is("send");
    if (sends && beforeName.size() == 1) {
        return TokenContext{Kind::Event, statement.size() - 1};
    }
    if ((verb.is("cancel") && beforeName.size() == 1) || (verb.is("send") && endsWith(beforeName, "as"))) {
        return TokenContext{Kind::Label};
    }
    if (const std::optional<std::string> event = sends ? eventAwaitingParam(statement) : std::nullopt) {
        return TokenContext{Kind::GivenParam, 0, *event};
    }
    const bool startsClause = verb.is("send") && (endsWith(statement, "after") || endsWith(statement, "to"));
    if (startsClause || (statement.size() == 1 && verb.is("log"))) {
        return TokenContext{Kind::Value};
    }
    return std::nullopt;
}

} // namespace

TokenContext contextAfter(std::span<const Token> before, CodeKind kind) {
    using Kind = TokenContext::Kind;
    if (endsWith(before, "event", ".")) {
        return {Kind::ReadParam};
    }
    const TokenRun beforePath = withoutNameStart(before, "/");
    for (const char* function : {"in", "elapsed"}) {
        if (endsWith(beforePath, function, "(")) {
            return {Kind::State, before.size() - beforePath.size(), function};
        }
    }
    const TokenRun statement = kind == CodeKind::Block ? lastStatement(before) : TokenRun();
    if (const auto context = kind == CodeKind::Block ? statementContext(statement) : std::nullopt) {
        return *context;
    }
    if (const TokenRun beforeName = withoutNameStart(before, "."); beforeName.size() < before.size()) {
        return {Kind::EnumValue, 0, withoutLast(before).back().text};
    }
    const bool awaitsValue = before.empty() || awaitsOperand(before.back()) || endsWith(before, "if") ||
                             before.back().kind == Token::Kind::LineEnd;
    return {.kind = awaitsValue ? Kind::Value : Kind::Operator,
            .isInSend = !statement.empty() && statement.front().is("send")};
}

std::string closingBrackets(std::span<const Token> tokens) {
    std::string closers;
    for (const Token& token : tokens) {
        if (token.is("(") || token.is("[")) {
            closers.insert(0, token.is("(") ? ")" : "]");
        } else if (token.is("{")) {
            closers.insert(0, "}");
        } else if (!closers.empty() && token.is(closers.substr(0, 1))) {
            closers.erase(0, 1);
        }
    }
    return closers;
}

} // namespace statewick::inline analysis

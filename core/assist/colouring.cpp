#include "core/assist/colouring.h"

#include "core/assist/token_context.h"

namespace statewick::inline analysis {
namespace {

TokenStyle tintOfWord(const Token& word, const Token& next, const TokenContext& context) {
    using Kind = TokenContext::Kind;
    if (context.kind == Kind::State || context.kind == Kind::Event) {
        return context.kind == Kind::State ? TokenStyle::State : TokenStyle::Event;
    }
    if (context.kind == Kind::EnumValue || word.is("true") || word.is("false")) {
        return TokenStyle::Number;
    }
    const bool isVerb = word.is("raise") || word.is("send") || word.is("cancel") || word.is("log");
    const bool isAssigned = next.is("=") || next.is("+=") || next.is("-=");
    const bool isClause = context.isInSend && (word.is("after") || word.is("as") || word.is("to"));
    if (isReservedWord(word.text) || (context.kind == Kind::Statement && isVerb && !isAssigned) || isClause ||
        (word.is("event") && next.is(".")) || (word.is("in") && next.is("("))) {
        return TokenStyle::Keyword;
    }
    return next.is("(") ? TokenStyle::Call : TokenStyle::Name;
}

void colourPiece(std::string_view text, const CodePiece& piece, std::vector<StyledSpan>& spans) {
    const std::vector<Token> tokens = tokenize(piece.span.of(text));
    for (std::size_t position = 0; position + 1 < tokens.size(); ++position) {
        const Token& token = tokens[position];
        const char first = text[piece.span.begin + token.span.begin];
        TokenStyle tint = TokenStyle::Punctuation;
        if (token.kind == Token::Kind::Word) {
            const auto context =
                contextAfter(std::span(tokens).first(position), expectationFor(piece.role).kind);
            tint = tintOfWord(token, tokens[position + 1], context);
        } else if (first == '"' || first == '\'') {
            tint = TokenStyle::Text;
        } else if (first >= '0' && first <= '9') {
            tint = TokenStyle::Number;
        }
        spans.push_back({token.span.movedBy(piece.span.begin), tint});
    }
}

/// What lies between the pieces of a label: brackets, commas, and `after`, `every` or `else`.
void colourGap(std::string_view text, Span gap, std::vector<StyledSpan>& spans) {
    for (const Token& token : tokenize(gap.of(text))) {
        if (token.kind != Token::Kind::End) {
            spans.push_back({token.span.movedBy(gap.begin), token.kind == Token::Kind::Word
                                                                ? TokenStyle::Keyword
                                                                : TokenStyle::Punctuation});
        }
    }
}

} // namespace

std::vector<StyledSpan> colourCode(std::string_view text, CodeRole role) {
    std::vector<StyledSpan> spans;
    std::size_t coloured = 0;
    for (const CodePiece& piece : piecesOf(text, role)) {
        colourGap(text, {coloured, piece.span.begin}, spans);
        if (piece.role != CodeRole::Event) {
            colourPiece(text, piece, spans);
        } else if (piece.span.begin < piece.span.end) {
            spans.push_back({piece.span, TokenStyle::Event});
        }
        coloured = piece.span.end;
    }
    colourGap(text, {coloured, text.size()}, spans);
    return spans;
}

} // namespace statewick::inline analysis

#include "core/chart/edits/extraction.h"

#include "core/base/text.h"
#include "core/chart/edits/declaration_edits.h"
#include "core/expr/parser.h"

#include <algorithm>
#include <span>

namespace statewick::inline charts {
namespace {

bool separatesStatements(const Token& token) {
    return token.kind == Token::Kind::LineEnd || token.is(";");
}

/// Without what only ends a statement or the code.
std::vector<Token> meaningfulTokens(std::string_view code) {
    std::vector<Token> tokens = tokenize(code);
    tokens.pop_back();
    std::erase_if(tokens, separatesStatements);
    return tokens;
}

std::string_view plainSpelling(const Token& token) {
    if (token.is("and") || token.is("or")) {
        return token.is("and") ? "&&" : "||";
    }
    return token.text;
}

bool meanTheSame(const Token& first, const Token& second) {
    return (first.kind == Token::Kind::String) == (second.kind == Token::Kind::String) &&
           plainSpelling(first) == plainSpelling(second) && first.number == second.number &&
           first.isFloat == second.isFloat;
}

/// Whether the span runs from the start of one child to the end of one.
bool isRunOfChildren(const Syntax& syntax, Span span) {
    const auto starts = [span](const Syntax& child) { return child.span.begin == span.begin; };
    const auto ends = [span](const Syntax& child) { return child.span.end == span.end; };
    return std::ranges::any_of(syntax.children, starts) && std::ranges::any_of(syntax.children, ends);
}

bool isWhole(const Syntax& syntax, Span span, CodeKind kind) {
    using Kind = Syntax::Kind;
    if (kind == CodeKind::Block ? syntax.kind == Kind::Block && isRunOfChildren(syntax, span)
                                : (syntax.kind < Kind::Block && syntax.span == span) ||
                                      (syntax.kind == Kind::Binary && isRunOfChildren(syntax, span))) {
        return true;
    }
    // What follows an enum's dot is no expression, and nor is the state of an `elapsed`.
    if (syntax.kind == Kind::Member || (syntax.kind == Kind::Call && !syntax.literal.text().empty())) {
        return false;
    }
    // No expression can stand for what is assigned to, or for a call that is a statement.
    const std::size_t skipped = syntax.kind == Kind::Assign ? 1 : 0;
    return std::ranges::any_of(std::span(syntax.children).subspan(skipped), [&](const Syntax& child) {
        const bool isStatement = syntax.kind == Kind::Block && child.span == span;
        return !isStatement && isWhole(child, span, kind);
    });
}

bool isSameField(const Place& first, const Place& second) {
    const auto isDelay = [](const Place& place) { return place.key == "after" || place.key == "every"; };
    return first.element == second.element &&
           (first.key == second.key || (isDelay(first) && isDelay(second)));
}

/// A `with` is worked out before the machine runs, and cannot ask a guard.
bool mayUseNamedCode(const Place& place) {
    return place.key != "with";
}

} // namespace

std::vector<Span> findPiece(std::string_view code, CodeKind kind, const Extraction& extraction) {
    const std::vector<Token> wanted = meaningfulTokens(extraction.piece);
    const std::vector<Token> tokens = meaningfulTokens(code);
    std::optional<Result<Syntax, CodeError>> syntax;
    std::vector<Span> found;
    for (auto next = tokens.begin(); !wanted.empty();) {
        const auto match = std::search(next, tokens.end(), wanted.begin(), wanted.end(), meanTheSame);
        if (match == tokens.end()) {
            break;
        }
        if (!syntax) {
            syntax = parseCode(code, kind);
        }
        next = match + std::ssize(wanted);
        const Span span{match->span.begin, std::prev(next)->span.end};
        if (*syntax && isWhole(**syntax, span, extraction.kind)) {
            found.push_back(span);
        } else {
            next = std::next(match);
        }
    }
    return found;
}

int countElsewhere(const ChartIndex& index, const Extraction& extraction) {
    std::size_t count = 0;
    visitCode(index, [&](const Place& place, const std::string& code, CodeKind kind) {
        count += isSameField(place, extraction.origin) || !mayUseNamedCode(place)
                     ? 0
                     : findPiece(code, kind, extraction).size();
    });
    return static_cast<int>(count);
}

Result<Chart> withExtracted(const ChartIndex& index, const Extraction& extraction, const std::string& name,
                            bool isEverywhere) {
    if (!mayUseNamedCode(extraction.origin)) {
        return Error{phrase("a copy's value is fixed before the machine runs, so it cannot ask a guard; "
                            "declare a constant instead")};
    }
    const DeclarationKind declared = extraction.declarationKind();
    if (const std::optional<Error> refusal = refuseAsDeclarationName(index.chart(), declared, name)) {
        return *refusal;
    }
    const std::string use = declared == DeclarationKind::Action ? name + "()" : name;
    std::vector<std::pair<Place, std::string>> changes;
    visitCode(index, [&](const Place& place, std::string code, CodeKind kind) {
        if (isEverywhere ? !mayUseNamedCode(place) : !isSameField(place, extraction.origin)) {
            return;
        }
        std::vector<Span> spans = findPiece(code, kind, extraction);
        std::ranges::reverse(spans);
        for (const Span& span : spans) {
            // `not(a or b)` must not become `notbrave`.
            const bool followsWord = span.begin > 0 && isIdentifier('_' + code.substr(span.begin - 1, 1));
            const bool precedesWord = span.end < code.size() && isIdentifier('_' + code.substr(span.end, 1));
            code = span.replacedIn(
                code, std::string(followsWord ? " " : "").append(use).append(precedesWord ? " " : ""));
        }
        changes.emplace_back(place, std::move(code));
    });
    return addDeclaration(withCodeAt(index, changes), declared,
                          {.name = name, .code = std::string(trimmed(extraction.piece))});
}

} // namespace statewick::inline charts

#include "core/assist/completion.h"

#include "core/assist/guessing.h"
#include "core/expr/suggest.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// `Mood.angry` also starts with `an`.
bool startsEnumValue(const Candidate& candidate, const std::string& wanted) {
    return candidate.declarationKind == DeclarationKind::Enum &&
           lowerCaseAscii(candidate.name).find('.' + wanted) != std::string::npos;
}

/// Keeps those that start with what is typed, and after them those that hold it.
Completion narrowed(Span word, std::string_view typed, const std::vector<Candidate>& all) {
    constexpr std::size_t mostCandidates = 100;
    const std::string wanted = lowerCaseAscii(typed);
    Completion completion{word};
    for (const bool wantsStart : {true, false}) {
        for (const Candidate& candidate : all) {
            const std::size_t found =
                startsEnumValue(candidate, wanted) ? 0 : lowerCaseAscii(candidate.name).find(wanted);
            // Inside a built-in, or for a letter or two, a match is mostly chance.
            const bool fitsInside =
                found != 0 && found != std::string::npos &&
                (candidate.name[0] == '@' ? found == 1 : candidate.kind != Candidate::Kind::BuiltIn) &&
                wanted.size() > 2;
            if ((wantsStart ? found == 0 : fitsInside) && completion.candidates.size() < mostCandidates) {
                completion.candidates.push_back(candidate);
            }
        }
    }
    completion.opensUnasked = !typed.empty() && std::ranges::find(all, typed, &Candidate::name) == all.end();
    return completion;
}

Completion completeEvent(std::string_view text, std::size_t cursor, const CodePiece& piece,
                         const CodeSite& site) {
    const std::string_view typed = Span{piece.span.begin, cursor}.of(text);
    // Only a whole trigger can be a delay.
    const bool followsComma = text.substr(0, piece.span.begin).find(',') != std::string_view::npos;
    const CodeRole role = followsComma ? CodeRole::Events : site.role;
    Completion completion = narrowed(piece.span, typed, candidatesInTrigger(site.names, role, typed));
    completion.opensUnasked = completion.opensUnasked && cursor == piece.span.end;
    return completion;
}

Completion completeCode(std::string_view text, std::size_t cursor, const CodePiece& piece,
                        const CodeSite& site) {
    using Kind = TokenContext::Kind;
    const std::string_view code = piece.span.of(text);
    cursor -= piece.span.begin;
    const std::vector<Token> tokens = tokenize(code);
    auto current =
        std::ranges::find_if(tokens, [cursor](const Token& token) { return token.span.end >= cursor; });
    Span word{cursor, cursor};
    if (current->span.begin < cursor && current->kind == Token::Kind::Word) {
        word = current->span;
    } else if (current->span.begin < cursor) {
        const bool isBetweenTokens = current->span.end == cursor && (current->kind == Token::Kind::Symbol ||
                                                                     current->kind == Token::Kind::LineEnd);
        if (!isBetweenTokens) {
            return {};
        }
        ++current;
    }
    if (current->kind == Token::Kind::Word && current->span.begin == cursor) {
        word = current->span;
    }
    const std::span<const Token> before = std::span(tokens).first(current - tokens.begin());
    const TokenContext context = contextAfter(before, expectationFor(piece.role).kind);
    if (context.nameTokens > 0) {
        word.begin = before[before.size() - context.nameTokens].span.begin;
    }
    const std::string_view typed = Span{word.begin, cursor}.of(code);
    std::vector<Candidate> candidates = candidatesInCode(site, piece, before, site.eventsFor(text));
    const bool mayWantEnum = context.kind == Kind::Value && !site.names.enums.empty() && !site.wantsList();
    const int wanted = mayWantEnum ? enumWantedAfter(code.substr(0, word.begin), site.expectationOf(piece),
                                                     Scope(site.names))
                                   : -1;
    if (wanted >= 0) {
        const std::vector<Candidate> values = candidatesOfEnum(site.names, wanted);
        candidates.insert(candidates.begin(), values.begin(), values.end());
    }
    Completion completion = narrowed(word.movedBy(piece.span.begin), typed, candidates);
    const bool awaitsName = (context.kind >= Kind::State || wanted >= 0) && typed.empty();
    completion.opensUnasked = (completion.opensUnasked || awaitsName) && cursor == word.end;
    return completion;
}

} // namespace

std::string Completion::insertionOf(const Candidate& candidate, std::string_view text) const {
    std::string insertion = candidate.insertion;
    const char next = word.end < text.size() ? text[word.end] : '\0';
    if (const std::size_t suffix = insertion.find_last_of(next);
        suffix != std::string::npos && suffix >= candidate.name.size() && next != '"') {
        insertion.resize(suffix);
    }
    return insertion;
}

Completion completeAt(std::string_view text, std::size_t cursor, const CodeSite& site) {
    for (const CodePiece& piece : piecesOf(text, site.role)) {
        if (piece.span.touches(cursor)) {
            return piece.role == CodeRole::Event ? completeEvent(text, cursor, piece, site)
                                                 : completeCode(text, cursor, piece, site);
        }
    }
    return {};
}

} // namespace statewick::inline analysis

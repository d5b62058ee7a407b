#include "core/assist/review.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/label.h"
#include "core/compile/code_rules.h"
#include "core/expr/lexer.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

std::optional<std::string> complaintAboutEvent(const std::string& event, CodeRole role, const Scope& scope) {
    if (event.empty() || scope.findEvent(event) >= 0) {
        return std::nullopt;
    }
    if (role == CodeRole::Event) {
        return scope.unknownEvent(event);
    }
    if (event.starts_with(doneEventPrefix)) {
        const auto state = scope.findState(std::string_view(event).substr(doneEventPrefix.size()));
        return state ? std::nullopt : std::optional(state.error());
    }
    const auto isCovered = [&event](const Definition::Event& declared) {
        return coversEvent(event, declared.name);
    };
    if (event == "*" || event == tickEventName || event == ownDoneEventName || event == failedEventName ||
        std::ranges::any_of(scope.definition().events, isCovered)) {
        return std::nullopt;
    }
    return scope.unknownEvent(event);
}

/// A copy's list is given as the name of another.
CodeErrors errorsInList(std::string_view code, const Definition::Constant& wanted, const Scope& scope) {
    const std::string name(trimmed(code));
    const std::optional<Symbol> symbol = scope.find(name);
    if (symbol && symbol->kind == Symbol::Kind::Constant) {
        const Definition::Constant& given = scope.definition().constants[symbol->index];
        if (given.isList && ValueType(given) == wanted) {
            return {};
        }
    }
    const std::size_t begin = code.find(name);
    const Span span{begin, begin + name.size()};
    if (!symbol && isIdentifier(name)) {
        return {{CodeError::Kind::UnknownName, scope.unknownName(name), span}};
    }
    return {{CodeError::Kind::Type,
             phrase("{} is a list; name a constant that is a list of the same type", quote(wanted.name)),
             span}};
}

CodeErrors errorsIn(std::string_view code, const CodePiece& piece, const CodeSite& site, const Scope& scope) {
    if (site.wantsList()) {
        return errorsInList(code, *site.setting, scope);
    }
    const bool isModule = scope.definition().tree.size() == 1;
    const auto tree =
        compileCode(code, site.expectationOf(piece), scope, {.toleratesUnknownStates = isModule});
    if (!tree) {
        return tree.error();
    }
    std::optional<std::string> complaint;
    if (piece.role == CodeRole::With) {
        complaint = complaintAboutSetting(*tree);
    } else if (piece.role == CodeRole::Every) {
        complaint = complaintAboutEvery(scope.definition(), *tree);
    }
    return complaint ? CodeErrors{{CodeError::Kind::Type, *complaint, {0, code.size()}}} : CodeErrors();
}

void reviewPiece(std::string_view text, const CodePiece& piece, const CodeSite& site, const Scope& scope,
                 std::vector<Mistake>& mistakes) {
    const std::string_view code = piece.span.of(text);
    if (trimmed(code).empty()) {
        return;
    }
    for (CodeError error : errorsIn(code, piece, site, scope)) {
        error.span = error.span.movedBy(piece.span.begin);
        mistakes.push_back({std::move(error), piece});
    }
    // Who writes `after 500` knows the unit.
    constexpr std::size_t mostDigitsOfSeconds = 2;
    const std::string_view number = trimmed(code);
    if (isDuration(piece.role) && lacksUnit(number) && number.size() <= mostDigitsOfSeconds) {
        const auto begin = static_cast<std::size_t>(number.data() - text.data());
        const std::string message =
            phrase("a number with no unit counts milliseconds, so this is {}ms", number);
        mistakes.push_back({{CodeError::Kind::Type, message, {begin, begin + number.size()}}, piece, false});
    }
}

} // namespace

bool Mistake::isUnfinished(std::string_view text, std::size_t cursor) const {
    if (!piece.span.touches(cursor)) {
        return false;
    }
    if (error.span.touches(cursor)) {
        return true;
    }
    if (error.kind == CodeError::Kind::UnknownName) {
        return false;
    }
    // `hp ` may be about to become `hp > 0`.
    const Span between =
        cursor < error.span.begin ? Span{cursor, error.span.begin} : Span{error.span.end, cursor};
    return trimmed(between.of(text)).empty();
}

std::vector<Mistake> reviewCode(std::string_view text, const CodeSite& site) {
    const Scope scope(site.names);
    std::vector<Mistake> mistakes;
    for (const CodePiece& piece : piecesOf(text, site.role)) {
        if (piece.role != CodeRole::Event) {
            reviewPiece(text, piece, site, scope, mistakes);
        } else if (std::optional<std::string> complaint =
                       complaintAboutEvent(piece.event, site.role, scope)) {
            mistakes.push_back({{CodeError::Kind::UnknownName, std::move(*complaint), piece.span}, piece});
        }
    }
    return mistakes;
}

} // namespace statewick::inline analysis

#include "core/assist/review.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/label.h"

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
    if (event == "*" || event == tickEventName || event == ownDoneEventName ||
        std::ranges::any_of(scope.definition().events, isCovered)) {
        return std::nullopt;
    }
    return scope.unknownEvent(event);
}

void reviewPiece(std::string_view text, const CodePiece& piece, const Scope& scope,
                 std::vector<Mistake>& mistakes) {
    const std::string_view code = piece.span.of(text);
    if (trimmed(code).empty()) {
        return;
    }
    const bool isModule = scope.definition().tree.size() == 1;
    const auto tree =
        compileCode(code, expectationFor(piece.role), scope, {.toleratesUnknownStates = isModule});
    for (CodeError error : tree ? CodeErrors() : tree.error()) {
        error.span = error.span.movedBy(piece.span.begin);
        mistakes.push_back({std::move(error), piece});
    }
    // Who writes `after 500` knows the unit.
    constexpr std::size_t mostDigitsOfSeconds = 2;
    const std::string_view number = trimmed(code);
    if (piece.role == CodeRole::Delay && lacksUnit(number) && number.size() <= mostDigitsOfSeconds) {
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
            reviewPiece(text, piece, scope, mistakes);
        } else if (std::optional<std::string> complaint =
                       complaintAboutEvent(piece.event, site.role, scope)) {
            mistakes.push_back({{CodeError::Kind::UnknownName, std::move(*complaint), piece.span}, piece});
        }
    }
    return mistakes;
}

} // namespace statewick::inline analysis

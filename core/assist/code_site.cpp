#include "core/assist/code_site.h"

#include "core/base/text.h"
#include "core/chart/code_places.h"
#include "core/chart/label.h"
#include "core/expr/suggest.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

Span withoutBlanks(std::string_view text, Span span) {
    const std::string_view content = trimmed(span.of(text));
    const std::size_t begin =
        content.empty() ? span.end : static_cast<std::size_t>(content.data() - text.data());
    return {begin, begin + content.size()};
}

std::vector<CodePiece> eventPieces(std::string_view text) {
    std::vector<CodePiece> pieces;
    for (const Span& span : eventSpans(text)) {
        const std::vector<std::string> names = parseEventList(span.of(text));
        pieces.push_back({CodeRole::Event, withoutBlanks(text, span), names.empty() ? "" : names.front()});
    }
    return pieces;
}

std::vector<CodePiece> causePieces(std::string_view text) {
    if (const std::optional<Span> delay = delaySpan(text)) {
        const bool repeats = lowerCaseAscii(trimmed(text)).starts_with("every");
        return {{repeats ? CodeRole::Every : CodeRole::Delay, *delay}};
    }
    return meansNoEvent(trimmed(text)) ? std::vector<CodePiece>() : eventPieces(text);
}

std::vector<CodePiece> triggerPieces(std::string_view text) {
    const TriggerSpans spans = triggerSpans(text);
    std::vector<CodePiece> pieces = causePieces(spans.cause.of(text));
    if (spans.cooldown) {
        pieces.push_back({CodeRole::Delay, *spans.cooldown});
    }
    return pieces;
}

std::vector<CodePiece> labelPieces(std::string_view text) {
    const LabelSpans spans = labelSpans(text);
    std::vector<CodePiece> pieces = triggerPieces(spans.trigger.of(text));
    if (spans.guard) {
        pieces.push_back({CodeRole::Condition, *spans.guard});
    }
    if (spans.action) {
        pieces.push_back({CodeRole::Block, *spans.action});
    }
    return pieces;
}

} // namespace

CodeRole roleOfKey(std::string_view key) {
    constexpr std::pair<std::string_view, CodeRole> roles[] = {
        {"label", CodeRole::Label},   {"trigger", CodeRole::Trigger},   {"on", CodeRole::Events},
        {"handled", CodeRole::Event}, {"after", CodeRole::Delay},       {"weight", CodeRole::Weight},
        {"every", CodeRole::Every},   {"cooldown", CodeRole::Cooldown}, {"task", CodeRole::Task},
        {"with", CodeRole::With}};
    for (const auto& [known, role] : roles) {
        if (key == known) {
            return role;
        }
    }
    return codeKindOf(key) == CodeKind::Block ? CodeRole::Block : CodeRole::Condition;
}

Expectation expectationFor(CodeRole role) {
    switch (role) {
    case CodeRole::Delay:
    case CodeRole::Every:
        return Expectation::delay();
    case CodeRole::Cooldown:
        return Expectation::cooldown();
    case CodeRole::Task:
        return Expectation::task();
    case CodeRole::With:
        return Expectation::of(std::nullopt, phraseForLater("this copy's value"));
    case CodeRole::Weight:
        return Expectation::weight();
    case CodeRole::Block:
        return Expectation::block();
    default:
        return Expectation::guard();
    }
}

std::vector<CodePiece> piecesOf(std::string_view text, CodeRole role) {
    switch (role) {
    case CodeRole::Label:
        return labelPieces(text);
    case CodeRole::Trigger:
        return triggerPieces(text);
    case CodeRole::Events:
        return eventPieces(text);
    default:
        return {{role, {0, text.size()}, std::string(role == CodeRole::Event ? text : "")}};
    }
}

CodeSite CodeSite::at(const ChartIndex& index, const Definition& names, const Place& place) {
    const Transition* transition = index.findTransition(place.element.id);
    CodeSite site{index.chart(), names, roleOfKey(place.key),
                  transition ? transition->on : std::vector<std::string>()};
    const State* state = site.role == CodeRole::With ? index.findState(place.element.id) : nullptr;
    if (state && place.item >= 0 && std::cmp_less(place.item, state->with.size())) {
        const auto found =
            std::ranges::find(names.constants, state->with[place.item].constant, &Definition::Constant::name);
        site.setting = found == names.constants.end() ? nullptr : &*found;
    }
    return site;
}

Expectation CodeSite::expectationOf(const CodePiece& piece) const {
    Expectation expectation = expectationFor(piece.role);
    if (setting) {
        expectation.type = ValueType(*setting);
    }
    return expectation;
}

std::vector<std::string> CodeSite::eventsFor(std::string_view text) const {
    if (role != CodeRole::Label) {
        return events;
    }
    std::vector<std::string> typed;
    for (const CodePiece& piece : piecesOf(text, role)) {
        if (!piece.event.empty()) {
            typed.push_back(piece.event);
        }
    }
    return typed;
}

} // namespace statewick::inline analysis

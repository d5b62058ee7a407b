#include "core/assist/naming.h"

#include "core/base/phrase.h"
#include "core/chart/edits/declaration_edits.h"
#include "core/chart/edits/state_edits.h"
#include "core/expr/mentions.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

std::optional<Place> statePlace(const ChartIndex& index, std::string_view reference) {
    const StateIndex state = index.resolve(reference);
    return state <= rootState ? std::nullopt
                              : std::optional(Place{Element::state(index.state(state).id), "name"});
}

std::optional<Place> declarationPlace(const Chart& chart, bool isEvent, const std::string& name) {
    for (const DeclarationKind kind : declarationKinds) {
        const std::vector<Declaration>& declared = chart.declared(kind);
        const auto found = std::ranges::find(declared, name, &Declaration::name);
        if ((kind == DeclarationKind::Event) == isEvent && found != declared.end()) {
            return Place{Element::declaration(kind, static_cast<int>(found - declared.begin())), "name"};
        }
    }
    return std::nullopt;
}

/// Of the first event that has the param and fits a pattern; with no patterns, any event fits.
std::optional<Place> paramPlace(const Chart& chart, const std::vector<std::string>& patterns,
                                const std::string& name) {
    int position = 0;
    for (const Declaration& event : chart.declared(DeclarationKind::Event)) {
        const auto covers = [&event](const std::string& pattern) { return coversEvent(pattern, event.name); };
        const auto param = std::ranges::find(event.params, name, &Declaration::name);
        if (param != event.params.end() && (patterns.empty() || std::ranges::any_of(patterns, covers))) {
            return Place{Element::declaration(DeclarationKind::Event, position),
                         "name",
                         0,
                         {},
                         static_cast<int>(param - event.params.begin())};
        }
        ++position;
    }
    return std::nullopt;
}

std::optional<Place> enumValuePlace(const Chart& chart, const Mention& mention) {
    std::optional<Place> place = declarationPlace(chart, false, mention.event);
    if (!place || place->element.declarationKind != DeclarationKind::Enum) {
        return std::nullopt;
    }
    const std::vector<Declaration>& values =
        chart.declared(DeclarationKind::Enum)[place->element.index].params;
    const auto value = std::ranges::find(values, mention.name, &Declaration::name);
    place->param = static_cast<int>(value - values.begin());
    return value == values.end() ? std::nullopt : place;
}

std::optional<Place> mentionedPlace(const ChartIndex& index, const Mention& mention,
                                    const std::vector<std::string>& events) {
    if (mention.kind == Mention::Kind::State) {
        return statePlace(index, mention.name);
    }
    if (mention.kind == Mention::Kind::EnumValue) {
        return enumValuePlace(index.chart(), mention);
    }
    if (mention.kind == Mention::Kind::Param) {
        return paramPlace(index.chart(), mention.event.empty() ? events : std::vector{mention.event},
                          mention.name);
    }
    return declarationPlace(index.chart(), mention.kind == Mention::Kind::Event, mention.name);
}

} // namespace

std::optional<Place> namedAt(std::string_view text, std::size_t cursor, const CodeSite& site,
                             const ChartIndex& index) {
    for (const CodePiece& piece : piecesOf(text, site.role)) {
        if (piece.role == CodeRole::Event && piece.span.touches(cursor)) {
            return piece.event.starts_with(doneEventPrefix)
                       ? statePlace(index, piece.event.substr(doneEventPrefix.size()))
                       : declarationPlace(index.chart(), true, piece.event);
        }
        for (const Mention& mention : findMentions(piece.span.of(text), expectationFor(piece.role).kind)) {
            if (mention.span.movedBy(piece.span.begin).touches(cursor)) {
                return mentionedPlace(index, mention, site.eventsFor(text));
            }
        }
    }
    return std::nullopt;
}

std::string nameOf(const ChartIndex& index, const Place& named) {
    if (const State* state = named.element.id.empty() ? nullptr : index.findState(named.element.id)) {
        return state->name;
    }
    const Declaration& declaration =
        index.chart().declared(named.element.declarationKind)[named.element.index];
    return named.param ? declaration.params[*named.param].name : declaration.name;
}

Result<Chart> withRenamed(const ChartIndex& index, const Place& named, const std::string& name,
                          OtherCharts others) {
    const Element& element = named.element;
    if (element.kind == Element::Kind::State) {
        return renameState(index, element.id, name);
    }
    Declaration changed = index.chart().declared(element.declarationKind)[element.index];
    (named.param ? changed.params[*named.param] : changed).name = name;
    return updateDeclaration(index.chart(), element.declarationKind, element.index, std::move(changed),
                             others);
}

Result<Extraction> extractionOf(std::string_view text, Span selection, const CodeSite& site,
                                const Place& place) {
    for (const CodePiece& piece : piecesOf(text, site.role)) {
        const bool holdsSelection = piece.span.touches(selection.begin) && piece.span.touches(selection.end);
        if (!holdsSelection || piece.role == CodeRole::Event || piece.role == CodeRole::With) {
            continue;
        }
        const std::string_view code = piece.span.of(text);
        Extraction extraction{place,
                              std::string(selection.begin == selection.end ? code : selection.of(text))};
        if (site.role == CodeRole::Label || site.role == CodeRole::Trigger) {
            extraction.origin.key = piece.role == CodeRole::Block ? "do" : "if";
        }
        if (piece.role == CodeRole::Delay || piece.role == CodeRole::Every) {
            extraction.origin.key = piece.role == CodeRole::Every ? "every" : "after";
        }
        if (piece.role == CodeRole::Task && trimmed(extraction.piece) == trimmed(code)) {
            continue;
        }
        const CodeKind holderKind = expectationFor(piece.role).kind;
        for (const CodeRole role : {CodeRole::Block, CodeRole::Condition}) {
            const auto tree = compileCode(extraction.piece, expectationFor(role), Scope(site.names));
            extraction.kind = expectationFor(role).kind;
            // Names can be declared afterwards.
            const bool fitsRole = tree || tree.error().front().kind == CodeError::Kind::UnknownName;
            if (fitsRole && !findPiece(code, holderKind, extraction).empty()) {
                return extraction;
            }
        }
    }
    return Error{phrase("this cannot be given a name; select a whole condition, or whole statements")};
}

} // namespace statewick::inline analysis

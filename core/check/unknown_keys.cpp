#include "core/check/finders.h"

#include "core/base/phrase.h"
#include "core/chart/format_version.h"
#include "core/expr/suggest.h"

#include <fmt/format.h>

namespace statewick::inline analysis {
namespace {

constexpr std::string_view chartKeys =
    "name id note kind initial pacing tickEvery openEvents uses variables constants "
    "events host guards actions states transitions rules export layout";
constexpr std::string_view stateKeys =
    "name id note kind states initial entry exit tick leaveIf default outcome chart data";
constexpr std::string_view transitionKeys =
    "id note from to pairs except on after if do first weight internal reenter "
    "force push pop forget cost";
constexpr std::string_view declarationKeys = "name note type returns value min max params private is do";
constexpr std::string_view ruleKeys = "note always never possible alwaysPossible handled while";
constexpr std::string_view variantKeys = "name note values";
constexpr std::string_view exportKeys = "runtime format to onSave";

/// What other state machine tools call things.
constexpr std::pair<std::string_view, std::string_view> foreignKeys[] = {
    {"guard", "if"},    {"cond", "if"},       {"condition", "if"}, {"event", "on"},
    {"target", "to"},   {"source", "from"},   {"action", "do"},    {"actions", "do"},
    {"delay", "after"}, {"onEntry", "entry"}, {"onExit", "exit"},  {"type", "kind"}};

std::string nearestKey(const std::string& key, std::string_view knownKeys) {
    Suggestion suggestion(key);
    std::string nearest;
    for (const std::string& known : split(knownKeys, ' ')) {
        nearest = known != key && suggestion.consider(known) ? known : nearest;
        for (const auto& [foreign, ours] : foreignKeys) {
            nearest = ours == known && suggestion.consider(foreign) ? known : nearest;
        }
    }
    return nearest;
}

/// The keys that an element may have, with spaces between.
struct KnownKeys {
    std::string_view older;
    /// Those of format 2. An element holds one as unknown only if its file has format 1.
    std::string_view newer = {};
    /// Those of `newer` that are worth suggesting.
    std::string_view suggested = newer;
};

KnownKeys keysOf(DeclarationKind kind, bool isParam) {
    switch (kind) {
    case DeclarationKind::Enum:
        return {isParam ? "name id note" : "name note values"};
    case DeclarationKind::Variable:
        return {declarationKeys, "input local"};
    case DeclarationKind::Event:
        return {declarationKeys, "id", {}};
    case DeclarationKind::Host:
        return {declarationKeys, isParam ? "translate" : "task canFail changes"};
    default:
        return {declarationKeys};
    }
}

template <class AnyOrigin>
void reportKeys(Compilation& compilation, const AnyOrigin& origin, const Json::Object& unknown,
                const KnownKeys& known, std::optional<int> param = {}) {
    constexpr std::size_t mostPerElement = 20;
    for (const Json::Member& member : std::span(unknown).first(std::min(unknown.size(), mostPerElement))) {
        const Place place{{}, member.key, 0, {}, param};
        if (!member.key.empty() && isAmongKeys(member.key, known.newer)) {
            compilation.report(ProblemCode::UnknownKey, origin, place,
                               phrase("the key {} needs \"statewick\": 2, and is ignored in format 1; change "
                                      "the format, or remove the key",
                                      quote(member.key)),
                               {.other = member.key});
        } else if (member.key != "$schema") { // Text editors read that one to find the JSON Schema.
            const std::string nearest =
                nearestKey(member.key, fmt::format("{} {}", known.older, known.suggested));
            const std::string advice = nearest.empty() ? phrase("remove it, or leave it to be kept on saving")
                                                       : phrase("did you mean {}?", quote(nearest));
            compilation.report(
                ProblemCode::UnknownKey, origin, place,
                phrase("the key {} means nothing here, and is ignored; {}", quote(member.key), advice),
                {.other = nearest});
        }
    }
}

} // namespace

void findUnknownKeys(Compilation& compilation) {
    for (int file = 0; std::cmp_less(file, compilation.files.size()); ++file) {
        reportKeys(compilation, Origin{file, {}}, *compilation.files[file].chart.unknown,
                   {chartKeys, newerChartKeys});
    }
    if (const std::optional<ExportTarget>& target = compilation.files.front().chart.exportTarget) {
        reportKeys(compilation, Origin{0, {}}, target->unknown, {exportKeys});
    }
    for (const std::vector<DeclarationOrigin>& declared : compilation.declarations) {
        for (const DeclarationOrigin& origin : declared) {
            const DeclarationKind kind = origin.element.declarationKind;
            reportKeys(compilation, origin, origin.written->unknown, keysOf(kind, false));
            int index = 0;
            for (const Declaration& param : origin.written->params) {
                reportKeys(compilation, origin, param.unknown, keysOf(kind, true), index++);
            }
        }
    }
    for (const StateOrigin& origin : compilation.states) {
        // Where nothing is included, a `width` is no misspelt `with`.
        const std::string_view suggested =
            origin.written->includedChart.empty() ? "task rests" : newerStateKeys;
        reportKeys(compilation, origin, origin.written->unknown, {stateKeys, newerStateKeys, suggested});
    }
    for (int part = 0; std::cmp_less(part, compilation.parts.size()); ++part) {
        const int file = compilation.parts[part].file;
        for (const Shared<Transition>& transition : *compilation.files[file].chart.transitions) {
            const TransitionOrigin origin{{file, Element::transition(transition->id), part}, &*transition};
            reportKeys(compilation, origin, transition->unknown, {transitionKeys, newerTransitionKeys});
        }
        int index = 0;
        for (const Rule& rule : *compilation.files[file].chart.rules) {
            reportKeys(compilation, Origin{file, Element::rule(index++), part}, rule.unknown, {ruleKeys});
        }
    }
    int index = 0;
    for (const Variant& variant : *compilation.files.front().chart.variants) {
        reportKeys(compilation, Origin{0, Element::variant(index++)}, variant.unknown, {variantKeys});
    }
}

} // namespace statewick::inline analysis

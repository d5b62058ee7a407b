#include "core/check/finders.h"

#include "core/base/phrase.h"
#include "core/expr/suggest.h"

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

template <class AnyOrigin>
void reportKeys(Compilation& compilation, const AnyOrigin& origin, const Json::Object& unknown,
                std::string_view knownKeys, std::optional<int> param = {}) {
    constexpr std::size_t mostPerElement = 20;
    for (const Json::Member& member : std::span(unknown).first(std::min(unknown.size(), mostPerElement))) {
        // Text editors read this one to find the JSON Schema.
        if (member.key != "$schema") {
            const std::string nearest = nearestKey(member.key, knownKeys);
            const std::string advice = nearest.empty() ? phrase("remove it, or leave it to be kept on saving")
                                                       : phrase("did you mean {}?", quote(nearest));
            compilation.report(
                ProblemCode::UnknownKey, origin, {{}, member.key, 0, {}, param},
                phrase("the key {} means nothing here, and is ignored; {}", quote(member.key), advice),
                {.other = nearest});
        }
    }
}

} // namespace

void findUnknownKeys(Compilation& compilation) {
    for (int file = 0; std::cmp_less(file, compilation.files.size()); ++file) {
        reportKeys(compilation, Origin{file, {}}, *compilation.files[file].chart.unknown, chartKeys);
    }
    if (const std::optional<ExportTarget>& target = compilation.files.front().chart.exportTarget) {
        reportKeys(compilation, Origin{0, {}}, target->unknown, exportKeys);
    }
    for (const std::vector<DeclarationOrigin>& declared : compilation.declarations) {
        for (const DeclarationOrigin& origin : declared) {
            reportKeys(compilation, origin, origin.written->unknown, declarationKeys);
            int index = 0;
            for (const Declaration& param : origin.written->params) {
                reportKeys(compilation, origin, param.unknown, declarationKeys, index++);
            }
        }
    }
    for (const StateOrigin& origin : compilation.states) {
        reportKeys(compilation, origin, origin.written->unknown, stateKeys);
    }
    for (int part = 0; std::cmp_less(part, compilation.parts.size()); ++part) {
        const int file = compilation.parts[part].file;
        for (const Shared<Transition>& transition : *compilation.files[file].chart.transitions) {
            const TransitionOrigin origin{{file, Element::transition(transition->id), part}, &*transition};
            reportKeys(compilation, origin, transition->unknown, transitionKeys);
        }
    }
    int index = 0;
    for (const Rule& rule : *compilation.files.front().chart.rules) {
        reportKeys(compilation, Origin{0, Element::rule(index++)}, rule.unknown, ruleKeys);
    }
}

} // namespace statewick::inline analysis

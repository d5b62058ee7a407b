#include "core/check/fix_makers.h"

#include "core/assist/review.h"
#include "core/base/json_parser.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/chart_writer.h"
#include "core/chart/code_places.h"
#include "core/chart/format_version.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

void addKeyRemoval(FixList& list) {
    const std::string title = phrase("Remove the key {}", quote(list.place().key));
    const auto isDoomed = [key = list.place().key](const Json::Member& member) { return member.key == key; };
    const auto remove = [isDoomed](auto& owner) { std::erase_if(owner.unknown, isDoomed); };
    switch (list.element().kind) {
    case Element::Kind::State:
        return list.changeState(title, remove);
    case Element::Kind::Transition:
        return list.changeTransition(title, remove);
    case Element::Kind::Declaration:
        return list.changeDeclaration(title, remove);
    case Element::Kind::Rule:
        return list.changeRule(title, remove);
    case Element::Kind::Variant:
        return list.changeVariant(title, remove);
    default:
        return list.changeChart(title, [isDoomed, remove](Chart& chart) {
            if (std::erase_if(chart.unknown.edit(), isDoomed) == 0 && chart.exportTarget) {
                remove(*chart.exportTarget);
            }
        });
    }
}

/// The text under the unknown key of a state or a transition, if it has any.
std::string textUnderKey(const FixList& list) {
    const Transition* transition = list.index.findTransition(list.element().id);
    const State* state = list.index.findState(list.element().id);
    if (!transition && !state) {
        return {};
    }
    const Json::Object& unknown = transition ? transition->unknown : state->unknown;
    const auto member = std::ranges::find(unknown, list.place().key, &Json::Member::key);
    return member != unknown.end() && member->value.isString() ? member->value.text() : std::string();
}

/// A chart that needs format 2 for another reason is written with these keys renamed, which this undoes.
Json withNewerKeysRestored(const Json& element) {
    constexpr std::string_view mark = " (ignored)";
    Json::Object members = element.members();
    for (Json::Member& member : members) {
        const std::string key = member.key.substr(0, member.key.find(mark));
        if (member.key.ends_with(mark) && !element.find(key)) {
            member.key = key;
        } else if (member.value.isArray() &&
                   isAmongKeys(member.key, "states transitions variables events host params")) {
            Json::Array items;
            std::ranges::transform(member.value.items(), std::back_inserter(items), withNewerKeysRestored);
            member.value = std::move(items);
        }
    }
    return element.isObject() ? Json(std::move(members)) : element;
}

/// All at once, since one key may need another, as a state's `task` needs the game call's.
Result<Chart> readAsFormat2(const ChartIndex& index) {
    const Result<ParsedJson> saved = parseJson(writeChart(index.chart()));
    if (!saved) {
        return saved.error();
    }
    Json::Object members = withNewerKeysRestored(saved->root).members();
    std::ranges::find(members, "statewick", &Json::Member::key)->value = 2;
    Result<ChartFile> file = readChart(toText(members));
    return file ? Result<Chart>(std::move(file->chart)) : file.error();
}

bool mayClashAt(const FixList& list, const std::string& key) {
    const Transition* transition = list.index.findTransition(list.element().id);
    return key == "after" || key == "weight" || key == "task" ||
           (key == "cooldown" && transition && (transition->once || transition->isEventless()));
}

} // namespace

void addUnknownKeyFixes(FixList& list) {
    if (!list.place().key.empty() && list.problem.clue.other == list.place().key) {
        list.addUnlessItBreaks(phrase("Change to format 2"), readAsFormat2);
        list.fixes.back().detail = phrase("all such keys will count");
        return addKeyRemoval(list);
    }
    addKeyRemoval(list);
    // Sound code under a misspelt key moves to the right one, if that is free.
    const Place meant{list.element(), list.problem.clue.other};
    const std::string code = textUnderKey(list);
    if (code.empty() || mayClashAt(list, meant.key) || codeAt(list.index, meant) != std::string() ||
        !reviewCode(code, CodeSite::at(list.index, list.checked.definition, meant)).empty()) {
        return;
    }
    const auto move = [remove = list.fixes.front().edit, meant, code](const ChartIndex& now) {
        return remove(ChartIndex(withCodeAt(now, {{meant, code}})));
    };
    list.fixes.insert(list.fixes.begin(), {phrase("Change the key to {}", quote(meant.key)), move});
}

} // namespace statewick::inline analysis

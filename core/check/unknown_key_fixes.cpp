#include "core/check/fix_makers.h"

#include "core/assist/review.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/code_places.h"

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

} // namespace

void addUnknownKeyFixes(FixList& list) {
    addKeyRemoval(list);
    // Sound code under a misspelt key moves to the right one, if that is free.
    const Place meant{list.element(), list.problem.clue.other};
    const std::string code = textUnderKey(list);
    const bool mayClash = meant.key == "after" || meant.key == "weight";
    if (code.empty() || mayClash || codeAt(list.index, meant) != std::string() ||
        !reviewCode(code, CodeSite::at(list.index, list.checked.definition, meant)).empty()) {
        return;
    }
    const auto move = [remove = list.fixes.front().edit, meant, code](const ChartIndex& now) {
        return remove(ChartIndex(withCodeAt(now, {{meant, code}})));
    };
    list.fixes.insert(list.fixes.begin(), {phrase("Change the key to {}", quote(meant.key)), move});
}

} // namespace statewick::inline analysis

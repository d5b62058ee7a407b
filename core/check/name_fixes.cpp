#include "core/check/fix_makers.h"

#include "core/assist/code_quick_fixes.h"
#include "core/base/phrase.h"
#include "core/chart/code_places.h"
#include "core/chart/label.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// The code at a place, or the one event that it is about.
std::string problemText(const FixList& list) {
    const Place& place = list.place();
    if (place.key == "on") {
        return eventListText({list.index.findTransition(place.element.id)->on[place.item]});
    }
    if (place.key == "handled") {
        return (*list.index.chart().rules)[place.element.index].subject;
    }
    return codeAt(list.index, place).value_or("");
}

void addTextFix(FixList& list, const std::string& title, const std::string& text) {
    const Place& place = list.place();
    if (place.key == "on") {
        list.changeTransition(title, [item = place.item, text](Transition& transition) {
            transition.on[item] = parseEventList(text).front();
        });
    } else if (place.key == "handled") {
        list.changeRule(title, [text](Rule& rule) { rule.subject = text; });
    } else {
        list.changeCode(title, text);
    }
}

bool changesSharedDeclaration(const FixList& list, const MissingDeclaration& missing) {
    return declaresName(list.index.chart(), missing.kind, missing.declaration.name) &&
           !list.ownDeclaration(missing.kind, missing.declaration.name);
}

template <class Owner>
auto& referencesAt(Owner& owner, std::string_view key) {
    if constexpr (std::is_same_v<std::remove_const_t<Owner>, State>) {
        return key == "initial" ? owner.initial : owner.historyDefault;
    } else if (key == "except") {
        return owner.except;
    } else {
        return key == "from" ? owner.from : owner.to;
    }
}

/// With no replacement, it removes the reference.
void addReferenceChange(FixList& list, std::string title, const std::optional<std::string>& replacement) {
    const auto change = [place = list.place(), replacement](auto& owner) {
        References& references = referencesAt(owner, place.key);
        if (replacement) {
            references[place.item] = *replacement;
        } else {
            references.erase(references.begin() + place.item);
        }
    };
    if (list.element().kind == Element::Kind::Transition) {
        list.changeTransition(std::move(title), change);
    } else {
        list.changeState(std::move(title), change);
    }
}

/// The transition's other end says which level a missing state belongs on.
void addMissingState(FixList& list, const Transition& transition, const std::string& name) {
    const References& otherEnd = list.place().key == "to" ? transition.from : transition.to;
    const StateIndex sibling = otherEnd.empty() ? noState : list.index.resolve(otherEnd.front());
    const State& parent =
        list.index.state(sibling <= rootState ? rootState : list.index.tree().parent(sibling));
    list.add(phrase("Add the state {}", name), [parent = parent.id, name](const ChartIndex& now) {
        State state;
        state.id = randomId();
        state.name = name;
        return addState(now, parent, state);
    });
}

void addTransitionReferenceFixes(FixList& list, const Transition& transition) {
    const References& references = referencesAt(transition, list.place().key);
    const std::string& written = references[list.place().item];
    const std::optional<std::string_view> scope = wildcardScope(written);
    const StateTree& tree = list.checked.definition.tree;
    for (const std::string& state : likelyStates(tree, scope.value_or(written))) {
        addReferenceChange(list, phrase("Change to {}", state), scope ? wildcardFor(state) : state);
    }
    const bool isException = list.place().key == "except";
    const bool canBeName = !written.empty() && written.find_first_of("/*") == std::string::npos;
    if (canBeName && tree.find(written).state == noState && !isException && references.size() == 1) {
        addMissingState(list, transition, written);
    }
    if (references.size() > 1 || isException) {
        addReferenceChange(list, phrase("Remove {}", written), std::nullopt);
    } else {
        list.removeElement(phrase("Delete the transition"));
    }
}

void addStateReferenceFixes(FixList& list) {
    const ChartIndex& index = list.index;
    const References& references = referencesAt(*index.findState(list.element().id), list.place().key);
    // An included chart may have supplied it.
    if (std::cmp_greater_equal(list.place().item, references.size())) {
        return;
    }
    const StateIndex owner = index.indexOf(list.element().id);
    const StateIndex holder = list.place().key == "initial" ? owner : index.tree().parent(owner);
    const std::string& written = references[list.place().item];
    for (const std::string& state : likelyStates(index.tree(), written)) {
        if (index.resolve(state) != owner && index.tree().isInside(index.resolve(state), holder)) {
            addReferenceChange(list, phrase("Change to {}", state), state);
        }
    }
    addReferenceChange(list, phrase("Remove {}", written), std::nullopt);
}

} // namespace

void addCodeFixes(FixList& list) {
    const std::string text = problemText(list);
    const CodeSite site = CodeSite::at(list.index, list.checked.definition, list.place());
    const std::vector<Mistake> mistakes = reviewCode(text, site);
    const auto mistake = std::ranges::find_if(mistakes, [&](const Mistake& each) {
        return each.error.span.begin == list.place().offset.value_or(0);
    });
    if (mistake == mistakes.end()) {
        return;
    }
    if (list.problem.code == ProblemCode::Type) {
        addMisusedCallFixes(list, text);
    }
    for (const CodeQuickFix& fix : codeQuickFixesFor(*mistake, text, site)) {
        if (fix.missing && changesSharedDeclaration(list, *fix.missing)) {
            continue;
        }
        if (fix.text) {
            addTextFix(list, fix.title, *fix.text);
        } else if (fix.missing) {
            list.add(fix.title, [missing = *fix.missing](const ChartIndex& now) {
                return withDeclared(now.chart(), missing);
            });
        }
        list.fixes.back().detail = fix.detail;
    }
}

void addReferenceFixes(FixList& list) {
    if (const Transition* transition = list.index.findTransition(list.element().id)) {
        addTransitionReferenceFixes(list, *transition);
    } else {
        addStateReferenceFixes(list);
    }
}

} // namespace statewick::inline analysis

#include "core/import/model/foreign_machine.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>

namespace statewick::importing {

StateNumber ForeignMachine::addState(std::string stateName, StateNumber parent, std::size_t offset,
                                     StateKind kind) {
    states.push_back({std::move(stateName), parent, kind, offset});
    return stateCount() - 1;
}

StateNumber ForeignMachine::addHelper(std::string stateName, StateNumber parent, std::size_t offset,
                                      StateKind kind) {
    const StateNumber helper = addState(std::move(stateName), parent, offset, kind);
    states[helper].isAdded = true;
    return helper;
}

ForeignTransition& ForeignMachine::addTransition(StateNumber from, std::size_t offset) {
    transitions.push_back({{from}, offset});
    return transitions.back();
}

void ForeignMachine::runOnTheWayIn(StateNumber state, ForeignCode action, std::size_t offset) {
    if (!action) {
        return;
    }
    const bool isDefault = isHistory(states[state].kind);
    const StateNumber holder = isDefault ? states[state].parent : state;
    if (states[holder].kind == StateKind::Parallel || states[state].initial.empty()) {
        return lose({state}, offset,
                    phrase("what runs on the way in has no place here; move it to the entry of a state"));
    }
    const StateNumber choice =
        addHelper(isDefault ? states[state].name + " default" : "Start", holder, offset, StateKind::Choice);
    ForeignTransition& way = addTransition(choice, offset);
    way.to = std::exchange(states[state].initial, {choice});
    way.action = std::move(action);
}

void ForeignMachine::lose(NoteOwner owner, std::size_t offset, std::string message, std::string written) {
    losses.push_back({owner, offset, std::move(message), std::move(written)});
}

void ForeignMachine::loseKey(NoteOwner owner, std::size_t offset, std::string_view key, const Json& value) {
    lose(owner, offset,
         phrase("{} has no counterpart in a chart, and is left out; do it in the game", quote(key)),
         toText(value));
}

StateNumber ForeignMachine::stateWithKey(const std::string& key) const {
    const auto found = keys.find(key);
    return found == keys.end() ? noSuchState : found->second;
}

bool ForeignMachine::isInside(StateNumber state, StateNumber ancestor) const {
    return childToward(ancestor, state) != noSuchState;
}

void ForeignMachine::eraseScaffolds() {
    std::vector<StateNumber> numbers;
    std::deque<ForeignState> kept;
    for (ForeignState& state : states) {
        const bool stays = state.scaffold == ForeignState::Scaffold::None;
        numbers.push_back(stays ? static_cast<StateNumber>(kept.size()) : topState);
        if (stays) {
            kept.push_back(std::move(state));
        }
    }
    states = std::move(kept);
    const auto renumber = [&](std::vector<StateNumber>& list) {
        std::ranges::transform(list, list.begin(), [&](StateNumber state) { return numbers[state]; });
    };
    for (ForeignState& state : states) {
        state.parent = state.parent == noSuchState ? noSuchState : numbers[state.parent];
        renumber(state.initial);
        std::erase(state.initial, topState);
    }
    for (ForeignTransition& transition : transitions) {
        renumber(transition.from);
        for (std::vector<StateNumber>* list : {&transition.to, &transition.doneOf}) {
            renumber(*list);
            std::erase(*list, topState);
        }
    }
    for (auto& [key, state] : keys) {
        state = numbers[state];
    }
    for (ForeignLoss& loss : losses) {
        loss.owner.number = loss.owner.isTransition ? loss.owner.number : numbers[loss.owner.number];
    }
    forEachPartOfCode([&](ForeignCode& part) {
        if (part.kind == CodeShape::InState && part.name.empty()) {
            part.literal = numbers[part.literal.asInt()];
        }
    });
}

StateNumber ForeignMachine::holderOf(StateNumber first, StateNumber second) const {
    StateNumber holder = std::max(states[first].parent, topState);
    while (holder != topState && !isInside(second, holder)) {
        holder = states[holder].parent;
    }
    return holder;
}

StateNumber ForeignMachine::childToward(StateNumber ancestor, StateNumber state) const {
    while (state != noSuchState && states[state].parent != ancestor) {
        state = states[state].parent;
    }
    return state;
}

std::vector<std::vector<StateNumber>> ForeignMachine::children() const {
    std::vector<std::vector<StateNumber>> lists(states.size());
    for (StateNumber state = topState + 1; state < stateCount(); ++state) {
        lists[states[state].parent].push_back(state);
    }
    const auto rankOf = [this](StateNumber number) {
        const ForeignState& state = states[number];
        return std::tuple(state.isAdded, state.isInOrder ? 0 : state.offset, number);
    };
    for (std::vector<StateNumber>& list : lists) {
        std::ranges::sort(list, {}, rankOf);
    }
    return lists;
}

void appendToNote(std::string& note, std::string_view line) {
    note += note.empty() || line.empty() ? "" : "\n";
    note += line;
}

std::vector<std::string> patternsCovering(std::string_view event) {
    std::vector<std::string> patterns{std::string(event)};
    for (std::size_t dot = event.find('.');
         dot != std::string_view::npos && patterns.size() <= bounds::nesting;
         dot = event.find('.', dot + 1)) {
        patterns.emplace(patterns.begin() + 1, event.substr(0, dot));
    }
    if (event != "*") {
        patterns.emplace_back("*");
    }
    return patterns;
}

Error errorAt(std::string_view text, std::size_t offset, std::string message) {
    return {std::move(message), positionAt(text, std::min(offset, text.size()))};
}

const Json& valueUnder(const Json& object, std::string_view key) {
    static const Json absent;
    const Json* value = object.find(key);
    return value ? *value : absent;
}

const std::string& textUnder(const Json& object, std::string_view key) {
    return valueUnder(object, key).text();
}

std::span<const Json> oneOrMany(const Json* json) {
    if (!json || json->isNull()) {
        return {};
    }
    return json->isArray() ? std::span(json->items()) : std::span(json, 1);
}

std::string madeByCode(std::string_view written) {
    return phrase("{} is made by code or in another file, and is left out; write it out here",
                  quote(written));
}

std::string changedByOtherCode(std::string_view name) {
    return phrase("other code may change {}, which is read as it is first written; compare the two",
                  quote(name));
}

std::string takenByItsWords(std::string_view name) {
    return phrase("this file does not fix the value of {}, so its own words serve as names; correct them if "
                  "they differ",
                  quote(name));
}

std::string tooManyTransitions() {
    return phrase("the machine is past the limit of 1,000,000 transitions; split it up");
}

std::string nestedTooDeeply() {
    return phrase("this is nested past the limit of {} levels; flatten it", bounds::nesting);
}

std::string tooManyStates() {
    return phrase("the machine is past the limit of 100,000 states; split it up");
}

} // namespace statewick::importing

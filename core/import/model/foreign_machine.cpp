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
    const auto comesFirst = [this](StateNumber left, StateNumber right) {
        return std::tie(states[left].isAdded, states[left].offset, left) <
               std::tie(states[right].isAdded, states[right].offset, right);
    };
    for (std::vector<StateNumber>& list : lists) {
        std::sort(list.begin(), list.end(), comesFirst);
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

std::string nestedTooDeeply() {
    return phrase("this is nested past the limit of {} levels; flatten it", bounds::nesting);
}

std::string tooManyStates() {
    return phrase("the machine is past the limit of 100,000 states; split it up");
}

} // namespace statewick::importing

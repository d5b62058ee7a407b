#include "core/import/model/starts.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/model/words.h"

namespace statewick::importing {
namespace {

void listGuessedStart(ForeignMachine& machine, StateNumber start) {
    machine.lose({start}, machine.states[start].offset,
                 phrase("nothing says where to start here, so {} is the start; choose the initial state",
                        quote(machine.states[start].name)));
}

void guessLikeliestStart(ForeignMachine& machine, const std::vector<std::vector<StateNumber>>& children) {
    std::vector<bool> isEntered(machine.states.size());
    std::vector<bool> isLeft(machine.states.size());
    for (const ForeignTransition& transition : machine.transitions) {
        for (const StateNumber target : transition.to) {
            isEntered[target] = isEntered[target] || transition.from[0] != target;
        }
        isLeft[transition.from[0]] = true;
    }
    const auto rankOf = [&](StateNumber state) {
        const bool isNamedSo = isOneOf(plainSpelling(machine.states[state].name), {"start", "begin"});
        return std::tuple(isLeft[state], isNamedSo, !isEntered[state], children[state].empty());
    };
    StateNumber start = topState + 1;
    for (StateNumber state = start; state < machine.stateCount(); ++state) {
        start = rankOf(state) > rankOf(start) ? state : start;
    }
    machine.states[topState].initial = {start};
    if (const bool isNamedSo = std::get<1>(rankOf(start)); !isNamedSo || isEntered[start]) {
        listGuessedStart(machine, start);
    }
}

} // namespace

void listMissingStarts(ForeignMachine& machine, StartGuess guess) {
    const std::vector<std::vector<StateNumber>> children = machine.children();
    if (guess == StartGuess::Likeliest && machine.states[topState].initial.empty() &&
        machine.stateCount() > 2) {
        guessLikeliestStart(machine, children);
    }
    std::vector<StateNumber> entered{topState};
    for (const ForeignTransition& transition : machine.transitions) {
        entered.insert(entered.end(), transition.to.begin(), transition.to.end());
    }
    for (StateNumber number = topState; number < machine.stateCount(); ++number) {
        const ForeignState& state = machine.states[number];
        entered.insert(entered.end(), state.initial.begin(), state.initial.end());
        if (state.kind == StateKind::Parallel) {
            entered.insert(entered.end(), children[number].begin(), children[number].end());
        } else if (isHistory(state.kind) && state.initial.empty()) {
            entered.push_back(state.parent);
        }
    }
    std::vector<bool> isSeen(machine.states.size());
    for (std::size_t index = 0; index < entered.size(); ++index) {
        const StateNumber number = entered[index];
        const ForeignState& state = machine.states[number];
        if (isSeen[number] || state.kind != StateKind::Ordinary || !state.initial.empty() ||
            children[number].empty()) {
            continue;
        }
        isSeen[number] = true;
        entered.push_back(children[number][0]);
        if (children[number].size() > 1) {
            listGuessedStart(machine, children[number][0]);
        }
    }
}

} // namespace statewick::importing

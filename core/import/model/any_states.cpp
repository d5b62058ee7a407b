#include "core/import/model/any_states.h"

#include "core/base/phrase.h"
#include "core/import/model/words.h"

namespace statewick::importing {
namespace {

bool meansAnyState(const ForeignState& state) {
    std::string name = plainSpelling(state.name);
    std::erase_if(name,
                  [](char byte) { return std::string_view("()[]<>").find(byte) != std::string_view::npos; });
    return state.kind == StateKind::Ordinary && !state.entry && !state.exit && !state.tick &&
           isOneOf(name, {"*", "any", "anystate", "anystates", "fromanystate", "anywhere", "all", "allstates",
                          "everystate"});
}

} // namespace

void turnAnyStatesIntoWildcards(ForeignMachine& machine) {

    std::vector<bool> isReal(machine.states.size());
    const auto markAsReal = [&](const std::vector<StateNumber>& states) {
        std::ranges::for_each(states, [&](StateNumber state) { isReal[state] = true; });
    };
    std::vector<int> childCounts(machine.states.size());
    for (const ForeignState& state : machine.states) {
        markAsReal(state.initial);
        if (state.parent != noSuchState) {
            isReal[state.parent] = true;
            childCounts[state.parent] += meansAnyState(state) ? 0 : 1;
        }
    }
    for (const ForeignTransition& transition : machine.transitions) {
        markAsReal(transition.to);
        if (transition.from.size() > 1) {
            markAsReal(transition.from);
        }
    }
    for (ForeignTransition& transition : machine.transitions) {
        if (transition.from.empty() || isReal[transition.from[0]]) {
            continue;
        }
        ForeignState& source = machine.states[transition.from[0]];
        if (meansAnyState(source) && childCounts[source.parent] > 0) {
            source.scaffold = ForeignState::Scaffold::AnyState;
            transition.from = {source.parent};
            transition.isWildcard = true;
            // A condition stays true once the target is reached.
            transition.reenters = !transition.isEventless();
            appendToNote(transition.note, phrase("Written as leaving: {}", source.name));
            appendToNote(transition.note, std::exchange(source.note, {}));
        }
    }
    machine.eraseScaffolds();
}

} // namespace statewick::importing

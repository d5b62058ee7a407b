// The part of GameMachine that finds what the game names.
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/runtime/game/former_names.h"
#include "core/runtime/game/game_machine.h"

namespace statewick {
namespace {

StateIndex stateWithId(const Definition& chart, const std::string& id) {
    const auto found =
        std::ranges::find(chart.states.begin() + 1, chart.states.end(), id, &Definition::State::id);
    return found == chart.states.end() ? noState : static_cast<StateIndex>(found - chart.states.begin());
}

} // namespace

StateIndex GameMachine::stateNamed(std::string_view reference) const {
    if (const StateIndex state = definition().tree.find(reference).unique(); state != noState) {
        return state;
    }
    const Definition::State* former = former_names::state(m_machine.program(), reference);
    return former ? stateWithId(definition(), former->id) : noState;
}

std::string_view GameMachine::presentNameOf(std::string_view variable) const {
    const Definition::Field* former = m_machine.program().findVariable(variable) < 0
                                          ? former_names::variable(m_machine.program(), variable)
                                          : nullptr;
    if (!former || former->id.empty()) {
        return variable;
    }
    const auto found = std::ranges::find(definition().variables, former->id, &Definition::Field::id);
    return found == definition().variables.end() ? variable : std::string_view(found->name);
}

std::optional<Value> GameMachine::get(std::string_view variable) const {
    if (std::optional<Value> value = m_machine.get(variable)) {
        return value;
    }
    const Definition::Field* former = former_names::variable(m_machine.program(), variable);
    return former ? std::optional(m_machine.get(presentNameOf(variable)).value_or(former->initialValue()))
                  : std::nullopt;
}

bool GameMachine::isActive(std::string_view state) const {
    const StateIndex index = stateNamed(state);
    return index != noState && m_machine.isActive(index);
}

StateIndex GameMachine::placeOfState(const Definition& chart, const std::string& id) {
    if (const StateIndex state = stateWithId(chart, id); state != noState) {
        return state;
    }
    std::vector<std::string>& gone = m_extras.edit().goneStates;
    const auto place = std::ranges::find(gone, id) - gone.begin();
    if (place == std::ssize(gone)) {
        gone.push_back(id);
    }
    return noState - 1 - static_cast<StateIndex>(place);
}

std::optional<StateIndex> GameMachine::findState(std::string_view reference) {
    if (const StateIndex state = stateNamed(reference); state != noState) {
        return state;
    }
    refuse(definition().tree.find(reference).state == noState
               ? phrase("unknown state {}", quote(reference))
               : phrase("{} fits more than one state; give more of its path", quote(reference)));
    return std::nullopt;
}

std::optional<StateIndex> GameMachine::findStateOrAny(std::string_view reference) {
    if (reference == "*") {
        return noState;
    }
    const Definition::State* former =
        stateNamed(reference) == noState ? former_names::state(m_machine.program(), reference) : nullptr;
    return former ? placeOfState(definition(), former->id) : findState(reference);
}

} // namespace statewick

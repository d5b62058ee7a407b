#pragma once

#include "core/import/model/foreign_machine.h"

namespace statewick::importing {

enum class StartGuess : std::uint8_t {
    First,
    /// At the top: a state called Start, or else one that nothing leads to, at any depth.
    Likeliest,
};

/// Lists each state that the machine can enter without being told which of its children to start in.
void listMissingStarts(ForeignMachine& machine, StartGuess guess);

} // namespace statewick::importing

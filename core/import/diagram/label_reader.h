#pragma once

#include "core/import/model/foreign_machine.h"

// Reads what people write on an arrow or in a cell, which may be code or prose. Prose that stands for a
// guard or an action becomes a call of the game.
namespace statewick::importing {

/// A text in a box that has more letters than this describes its state, and does not name it.
inline constexpr int longestShownName = 60;

/// The parts of `event [guard] / action`.
struct ArrowLabel {
    /// What comes before the guard and the action.
    std::string trigger = {};
    ForeignCode guard = {};
    ForeignCode action = {};
    /// Its guard is the word `else`.
    bool isElse = false;
};

/// Splits `event [guard] / action` where the parts allow. Else the whole label is the trigger.
ArrowLabel readArrowLabel(std::string_view label, std::size_t offset);

/// Gives the transition the events or the delay of a trigger. `always` gives it neither.
void readTrigger(std::string_view trigger, ForeignTransition& transition);
ForeignCode readGuardText(std::string_view text, std::size_t offset);
ForeignCode readActionText(std::string_view text, std::size_t offset);

bool meansElse(std::string_view text);

/// The block of a state that `entry`, `exit`, `do` or the like stands for; null for any other word.
ForeignCode* blockNamed(std::string_view word, ForeignState& state);
bool namesABlock(std::string_view word);

/// `send email` is prose unless something listens to `email`. Call this once all is read.
void readUnheardEventsAsProse(ForeignMachine& machine);

} // namespace statewick::importing

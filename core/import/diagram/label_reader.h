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
    /// Set if the label could as well have been split in another way.
    std::string loss = {};
};

/// Splits `event [guard] / action` where the parts allow. Else the whole label is the trigger.
ArrowLabel readArrowLabel(std::string_view label, std::size_t offset);

/// Gives a transition, whose ends are set, the parts of a label. A trigger is events, a delay or a
/// comparison.
void applyLabel(ArrowLabel label, ForeignTransition& transition);
ForeignCode readGuardText(std::string_view text, std::size_t offset);
ForeignCode readActionText(std::string_view text, std::size_t offset);

bool isComparison(std::string_view text);
/// What people put in a cell to show that it is meant to be empty.
bool isPlaceholder(std::string_view cell);
/// Whether an event of this name would be taken for a condition, or for no event.
bool needsQuotesAsEvent(std::string_view text);
/// Nothing unless it is a yes or a no.
std::optional<bool> answerIn(std::string_view text);
bool meansElse(std::string_view text);

/// The block of a state that `entry`, `exit`, `do` or the like stands for; null for any other word.
ForeignCode* blockNamed(std::string_view word, ForeignState& state);
bool namesABlock(std::string_view word);

/// Decides what only the whole machine shows: whether `hit(damage)` is `hit`, and whether `send email` is
/// prose, which it is unless something listens to `email`.
void settleEvents(ForeignMachine& machine);

} // namespace statewick::importing

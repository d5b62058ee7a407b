#pragma once

#include "core/search/play.h"

#include <QString>

// How the way to a finding or to a goal reads.
namespace statewick {

/// With a capital, unless it begins with code such as `event.dt`.
QString capitalised(QString text);

/// The call, and what the game and the dice must say during it: "send hit (seesHero is true)".
QString stepText(const Definition& definition, const PlayStep& step);
/// What the game must say for the condition at the end. Empty if that asks nothing.
QString lastAnswersText(const Definition& definition, const Play& play);
/// A start that takes no transition and counts on nothing goes without saying.
std::span<const PlayStep> stepsWorthListing(const Play& play);

} // namespace statewick

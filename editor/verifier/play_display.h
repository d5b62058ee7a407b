#pragma once

#include "core/search/play.h"

#include <QString>

// How the way to a finding or to a goal reads.
namespace statewick {

/// With a capital, unless it begins with code such as `event.dt`.
QString capitalised(QString text);

/// One step, with the answers and random draws that it relies on: "send hit (seesHero is true)".
QString stepText(const Definition& definition, const PlayStep& step);
/// The answers to queries that make the final condition true. Empty if it needs none.
QString lastAnswersText(const Definition& definition, const Play& play);
/// The steps, without a start that takes no transition and relies on no answer or draw.
std::span<const PlayStep> stepsWorthListing(const Play& play);

} // namespace statewick

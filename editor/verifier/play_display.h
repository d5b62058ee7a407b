#pragma once

#include "core/search/play.h"

#include <QStringList>

// How the way to a finding or to a goal reads.
namespace statewick {

/// With a capital, unless it begins with code such as `event.dt`.
QString capitalised(QString text);

/// One step, with the first few answers, random draws and deeds inside calls that it relies on:
/// "send hit from wolf (seesHero is true)".
QString stepText(const Definition& definition, const PlayStep& step);
/// The answers to queries that make the final condition true. Empty if it needs none.
QString lastAnswersText(const Definition& definition, const Play& play);
/// The steps, without a start that takes no transition and relies on no answer or draw.
std::span<const PlayStep> stepsWorthListing(const Play& play);
/// The same without the answers that stay as they were, and with waits in a row as one.
std::vector<PlayStep> stepsInBrief(const Play& play);

/// Steps in a row that are told as one.
struct StepStretch {
    qsizetype first = 0;
    qsizetype count = 1;
    /// "send hit ×3", or "… 40 more steps …".
    QString text;
};

/// Tells repeated steps once. If more than `most` stretches remain, one stands for all in the middle.
std::vector<StepStretch> shortenedSteps(const QStringList& texts, qsizetype most);

} // namespace statewick

#pragma once

#include "editor/painting/overlays.h"
#include "editor/verifier/live_verifier.h"

// How the verifier's results read, and where they show on the canvas.
namespace statewick {

/// "Can get stuck", "Rule 2" and so on.
QString findingTitle(const Finding& finding);
Severity findingSeverity(const Finding& finding);
QString findingSentence(const Finding& finding);
/// The first steps of the way there, in one line. Empty for what never happens.
QString findingWay(const Finding& finding, const Definition& definition);
/// The states or the transition that it is about, or else its rule. In place of a part of an included chart
/// comes the state that includes it.
std::vector<Element> elementsOfFinding(const Finding& finding, const Compilation& compilation);

/// What a rule promises.
QString ruleSentence(const Rule& rule);
QString verdictSentence(const VerifiedChart& verified);
/// With the user's separators.
QString stateCountText(std::int64_t states);

Badges withFindings(Badges badges, const VerifiedChart& verified);

} // namespace statewick

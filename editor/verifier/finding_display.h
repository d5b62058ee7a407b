#pragma once

#include "editor/painting/overlays.h"
#include "editor/verifier/live_verifier.h"

// How the verifier's results read, and where they show on the canvas.
namespace statewick {

/// "Rule 2", or "Rule 1 of Jab" for one of an included chart. `rule` is an index into the definition.
QString ruleTitle(int rule, const Compilation& compilation);
/// "Can get stuck", "Rule 2" and so on.
QString findingTitle(const Finding& finding, const Compilation& compilation);
Severity findingSeverity(const Finding& finding);
QString findingSentence(const Finding& finding);
/// The first and last steps that lead to the finding, in one line. Empty if it is about what never happens.
QString findingWay(const Finding& finding, const Definition& definition);
/// A part of an included chart counts as its includer.
Element elementShownFor(const Origin& origin, const Compilation& compilation);
/// The states, transition or rule that it is about.
std::vector<Element> elementsOfFinding(const Finding& finding, const Compilation& compilation);

/// "Proven: 'hp > 0' always holds.", or that it is broken or open.
QString ruleVerdictSentence(const Rule& rule, Proof proof);
QString stuckVerdictSentence(Proof proof);
QString verdictSentence(const VerifiedChart& verified);
/// "States searched: 1,234.", with the separators of the user's locale.
QString stateCountText(std::int64_t states);

/// The marks of the check and of the verifier together.
Badges badgesFor(const std::vector<Problem>& problems, const VerifiedChart& verified);

} // namespace statewick

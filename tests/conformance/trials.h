#pragma once

#include "tests/conformance/trial.h"

namespace statewick::test {

/// The examples, the pitfalls, and the cases of the language.
std::vector<Trial> scenarioTrials();
/// Each operation on each pair of awkward numbers.
Trial arithmeticTrial();
/// Random charts and calls, with saves of the same chart and of an edited one. A third run again with hooks.
std::vector<Trial> randomTrials(int count);
/// Many short advances, as a game makes them.
std::vector<Trial> frameTrials(int count);
/// Exports and saves that are cut short, edited, newer or foreign.
std::vector<Trial> damageTrials();
/// Those of `written_trials.json`, whose lines were worked out by hand.
std::vector<Trial> writtenTrials(bool withExceptions);

} // namespace statewick::test

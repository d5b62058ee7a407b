#pragma once

#include "tests/conformance/random_code.h"
#include "tests/conformance/trial_recorder.h"

namespace statewick::test {

/// A random chart that uses the whole language. All have one id, and states and transitions that share their
/// ids, so each can pass for an edited version of any other.
Definition randomDefinition(unsigned seed);
/// One without regions, whose code is all in ticks and polled guards. Runtimes compile those in their own
/// way.
Definition randomFrameDefinition(unsigned seed);

/// Random calls of every kind, wrong ones too, on a machine of such a chart that has started.
void makeRandomCalls(TrialRecorder& recorder, Draws& draws, int count);

/// Hooks of every kind. Some veto, and some call the machine.
Json::Array randomHooks(const Definition& definition, Draws& draws);
/// The trial with these hooks added first, and so with its lines from the C++ runtime.
Trial withHooks(Trial trial, const Json::Array& hooks);

/// The calls, with some among them that only a game can make: resets, translators, late results and the like.
Json::Array withCallsOfAGame(const Json::Array& calls, Draws& draws);

} // namespace statewick::test

#pragma once

#include "core/search/budget.h"
#include "core/verify/hunt/trial_game.h"

namespace statewick::search {

/// Takes the game from the origin through the actions. With `play`, it lists the calls.
void replay(const std::vector<Action>& actions, const Machine& origin, TrialGame& game, Play* play = nullptr);

/// Leaves out whatever it can while the game still comes to what `isSighted` looks for.
std::vector<Action> shortened(std::vector<Action> actions, const Machine& origin, TrialGame& game,
                              const std::function<bool(TrialGame&)>& isSighted, Budget& budget);

} // namespace statewick::search

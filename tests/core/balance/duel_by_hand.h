#pragma once

#include <algorithm>
#include <random>

namespace statewick::test {

/// The example's duel, written from its description in plain C++, with a generator of its own.
struct DuelByHand {
    int time = 0;
    bool hasFled = false;
    int playerHealth = 100;

    DuelByHand(int fleeBelow, int power, std::mt19937& dice) {
        constexpr int phases[] = {300, 200, 900, 200};
        int health = 100;
        int phase = 0;
        int left = phases[0];
        int stunned = 0;
        while (health > 0 && playerHealth > 0 && !hasFled) {
            time += 100;
            const bool wasStunned = stunned > 0;
            (wasStunned ? stunned : left) -= 100;
            if (time % 1000 == 0 && std::bernoulli_distribution(0.6)(dice)) {
                health -= std::uniform_int_distribution(5, 20)(dice);
                stunned = std::bernoulli_distribution(0.1)(dice) && !wasStunned ? 2000 : stunned;
            }
            if (stunned > 0) {
                continue;
            }
            // Coming out of a stun, it looks at its health before a blow that was due.
            if (left == 0 && !(wasStunned && health < fleeBelow)) {
                playerHealth = std::max(playerHealth - (phase == 0 ? power : phase == 2 ? 4 * power : 0), 0);
                phase = (phase + 1) % 4;
                left = phases[phase];
            }
            hasFled = health > 0 && health < fleeBelow;
        }
    }
};

} // namespace statewick::test

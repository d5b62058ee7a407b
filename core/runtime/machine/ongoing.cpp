#include "core/runtime/machine/ongoing.h"

#include <algorithm>

namespace statewick {

const Ongoing::Cooldown* Ongoing::cooldownOf(int transition) const {
    const auto found = std::ranges::lower_bound(cooldowns, transition, {}, &Cooldown::transition);
    return found != cooldowns.end() && found->transition == transition ? &*found : nullptr;
}

void Ongoing::turnOff(int transition, std::int64_t until) {
    const auto found = std::ranges::lower_bound(cooldowns, transition, {}, &Cooldown::transition);
    if (found != cooldowns.end() && found->transition == transition) {
        found->until = until;
    } else {
        cooldowns.insert(found, {transition, until});
    }
}

const Ongoing::Clock* Ongoing::clockOf(StateIndex state) const {
    const auto found = std::ranges::lower_bound(clocks, state, {}, &Clock::state);
    return found != clocks.end() && found->state == state ? &*found : nullptr;
}

void Ongoing::startClock(StateIndex state, std::int64_t since) {
    const auto found = std::ranges::lower_bound(clocks, state, {}, &Clock::state);
    if (found != clocks.end() && found->state == state) {
        found->since = since;
    } else {
        clocks.insert(found, {state, since});
    }
}

void Ongoing::keep(const PausedTime& entry) {
    paused.insert(std::ranges::upper_bound(paused, entry.keeper, {}, &PausedTime::keeper), entry);
}

void Ongoing::release(PausedTime::Keeper keeper) {
    std::erase_if(paused, [keeper](const PausedTime& entry) { return entry.keeper == keeper; });
    for (PausedTime& entry : paused) {
        if (keeper.record > 0 && entry.keeper.owner == keeper.owner && entry.keeper.record > keeper.record) {
            --entry.keeper.record;
        }
    }
}

void Ongoing::releaseStack(StateIndex owner) {
    std::erase_if(paused, [owner](const PausedTime& entry) {
        return entry.keeper.owner == owner && entry.keeper.record > 0;
    });
}

} // namespace statewick

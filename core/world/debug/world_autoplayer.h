#pragma once

#include "core/debug/autoplayer.h"
#include "core/world/debug/world_session.h"

namespace statewick::inline worlds {

/// Plays the part that a world leaves to a game, for one agent after another. It sends no event that an agent
/// may send, and gives no answer that the world has.
class WorldAutoplayer {
public:
    explicit WorldAutoplayer(std::uint64_t seed) : m_player(seed) {}

    /// The inputs up to and including the next wait.
    std::vector<Input> next(WorldSession& session);

private:
    void reserveFor(const WorldSession& session);

    Autoplayer m_player;
    std::shared_ptr<const WorldPlan> m_plan;
    /// By template.
    std::vector<Autoplayer::Reserved> m_reserved;
    int m_waits = 0;
};

} // namespace statewick::inline worlds

#pragma once

#include "core/scenario/simulation.h"

namespace statewick::inline analysis {

/// Plays the game's part at random: sends events, changes answers and inputs, ends tasks, and lets time pass.
/// From the same seed and the same machine it makes the same run, however fast it is asked.
class Autoplayer {
public:
    /// Time passes in waits of this length, with one move after every few.
    static constexpr std::int64_t waitMilliseconds = 50;

    explicit Autoplayer(std::uint64_t seed) : m_random(~seed) {}

    Input next(const Simulation& simulation);

private:
    std::optional<Input> event(const Simulation& simulation);
    std::optional<Input> answer(const Simulation& simulation);
    std::optional<Input> setting(const Simulation& simulation);
    std::optional<Input> outcome(const Machine& machine);
    Value valueFor(const Definition& definition, const Definition::Field& field);
    int below(std::size_t count) { return m_random.between(0, static_cast<std::int32_t>(count) - 1); }

    Random m_random;
    int m_waitsSinceMove = 0;
    bool m_hasJustStepped = false;
};

} // namespace statewick::inline analysis

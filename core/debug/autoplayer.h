#pragma once

#include "core/scenario/simulation.h"

namespace statewick::inline analysis {

/// Plays the game's part at random: sends events, changes answers and inputs, ends tasks, and lets time pass.
/// From the same seed and the same machine it makes the same run, however fast it is asked.
class Autoplayer {
public:
    /// Time passes in waits of this length, with one move after every few.
    static constexpr std::int64_t waitMilliseconds = 50;
    static constexpr int waitsBetweenMoves = 8;

    /// What something else does for a machine, such as its world or its stand-in.
    struct Reserved {
        std::set<std::string> events = {};
        std::set<std::string> inputs = {};
        std::set<std::string> tasks = {};
    };

    explicit Autoplayer(std::uint64_t seed) : m_random(~seed) {}

    Input next(const Simulation& simulation);

    // The parts of next(), for whoever plays many machines.
    /// `other` is the agent that a value may name.
    std::optional<Input> move(const MachineView& view, const Reserved& reserved, const std::string& other);
    std::optional<Input> outcome(const Machine& machine, const Reserved& reserved);
    int below(std::size_t count) { return m_random.between(0, static_cast<std::int32_t>(count) - 1); }

private:
    std::optional<Input> event(const MachineView& view, const Reserved& reserved);
    std::optional<Input> answer(const MachineView& view);
    std::optional<Input> setting(const MachineView& view, const Reserved& reserved);
    Value valueFor(const Definition& definition, const Definition::Field& field);

    Random m_random;
    std::string m_other;
    int m_waitsSinceMove = 0;
    bool m_hasJustStepped = false;
};

/// Adds what a stand-in does for this chart.
void reserveForStandIn(Autoplayer::Reserved& reserved, const Joint& joint, const Definition& chart);

} // namespace statewick::inline analysis

#pragma once

#include "core/compare/behaviour/pairing.h"
#include "core/scenario/simulation.h"

namespace statewick::inline comparing {

/// Two versions of a machine, played by one game. Partners count as the same whatever they are called.
class Lockstep {
public:
    /// One thing that the game does, in each version's words. A version that has no word for it is left
    /// alone.
    using Move = std::array<std::optional<Input>, 2>;
    using Snapshot = std::array<Simulation::Snapshot, 2>;

    /// The worst comes last.
    enum class Gap : std::uint8_t { None, States, Outputs };

    Lockstep(const std::array<std::shared_ptr<const Program>, 2>& programs, const Pairing& pairing);

    const Machine& machine(std::size_t version) const { return m_games[version].machine(); }
    const Definition& definition(std::size_t version) const {
        return machine(version).program().definition();
    }
    Snapshot snapshot() const { return {m_games[0].snapshot(), m_games[1].snapshot()}; }
    void returnTo(const Snapshot& snapshot);

    /// `input` is in the words of that version.
    Move moveFor(std::size_t version, Input input) const;
    Gap play(const Move& move);
    /// What the last move did in that version.
    const Simulation::Report& report(std::size_t version) const { return m_reports[version]; }
    /// The position of the first call that the two did not both make in the last move, or the number of
    /// calls.
    std::size_t firstOtherCall() const;

private:
    Value translated(std::size_t version, const Value& value) const;
    Simulation::Call inOlderWords(const Simulation::Call& call) const;
    bool haveSameLeaves() const;

    std::array<Simulation, 2> m_games;
    const Pairing& m_pairing;
    std::array<Simulation::Report, 2> m_reports;
};

} // namespace statewick::inline comparing

#pragma once

#include "core/scenario/scenario_runner.h"

namespace statewick::inline linking {

/// Turns a recording that comes in pieces into inputs, and notices where the chart does not do what the game
/// did.
class RecordingReader {
public:
    struct Piece {
        /// With a Failure where the two part.
        std::vector<Input> inputs;
        /// Whether they parted here. Nothing more is read until a checkpoint comes.
        bool hasParted = false;
    };

    explicit RecordingReader(std::shared_ptr<const Program> program);

    Piece read(std::string_view lines);
    /// The machine after all that was read.
    const MachineView& view() const { return m_rehearsal; }

private:
    void part(const std::string& difference);

    Simulation m_rehearsal;
    ScenarioRunner m_runner;
    Piece m_piece;
    bool m_isOnAnExpectation = false;
    bool m_awaitsCheckpoint = false;
    std::int64_t m_stops = 0;
};

} // namespace statewick::inline linking

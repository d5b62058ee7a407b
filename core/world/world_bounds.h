#pragma once

#include <cstdint>

/// Each one bounds the time or memory that a world can demand. The messages that name them spell them out.
namespace statewick::bounds {

inline constexpr int agents = 500'000;
/// Lower, because the editor also keeps a log and snapshots for rewinding.
inline constexpr int agentsInTheEditor = 20'000;
inline constexpr int templates = 1000;
inline constexpr int gridSide = 1'000'000;
inline constexpr int roundsAtOneInstant = 10'000;
/// Rounds in which an agent runs away, each of which costs as much as thousands of others.
inline constexpr int runawayRoundsAtOneInstant = 10;
/// Messages, moves, spawns and removals.
inline constexpr std::int64_t requestsAtOneInstant = 2'000'000;
/// The faults that one call on a world spells out. The rest are only counted.
inline constexpr int faultsReported = 100;

} // namespace statewick::bounds

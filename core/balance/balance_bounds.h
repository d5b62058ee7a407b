#pragma once

#include <cstdint>

/// Each one bounds the time or memory that a balance can demand. The messages that name them spell them out.
namespace statewick::bounds {

inline constexpr int cases = 1000;
inline constexpr int runs = 10'000'000;
inline constexpr int measures = 100;
/// Cases times runs times measures.
inline constexpr std::int64_t measuredValues = 100'000'000;
/// Cases times the states and transitions that each one compiles.
inline constexpr std::int64_t compiledElements = 2'000'000;
inline constexpr std::int64_t runMilliseconds = std::int64_t{24} * 60 * 60 * 1000;

} // namespace statewick::bounds

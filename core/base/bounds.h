#pragma once

#include <cstddef>

/// The limits of the language. Each one bounds the time, memory or stack that a file can demand.
namespace statewick::bounds {

inline constexpr std::size_t fileBytes = std::size_t{64} << 20;
/// An export spells out every expression as a tree, so it is larger than its chart.
inline constexpr std::size_t exportBytes = std::size_t{256} << 20;
inline constexpr int states = 100'000;
/// Counted after multi-from edges and included charts are expanded.
inline constexpr int transitions = 1'000'000;
inline constexpr int variants = 1000;
inline constexpr int nesting = 64;
/// The files and folders, of any kind, that a search for charts looks at.
inline constexpr std::size_t folderEntries = 1'000'000;
/// Operators on the longest path through one expression, as in a + b + c + ...
inline constexpr int expressionHeight = 256;
/// Operations in one guard or block, with the named ones that it uses written out.
inline constexpr int expandedOperations = 1'000'000;
inline constexpr int expandedHeight = 1024;
inline constexpr int jsonDepth = 700;
inline constexpr std::size_t stringBytes = std::size_t{1} << 20;
inline constexpr int stackRecords = 32;
inline constexpr int runawaySteps = 10'000;

} // namespace statewick::bounds

#pragma once

#include <cstddef>

namespace statewick {

/// In bytes, on most processors.
inline constexpr std::size_t cacheLine = 64;

} // namespace statewick

// A step is many small functions, and calling them costs more than their work. HOT_PATH inlines all that a
// function calls and can see, except what is marked OUT_OF_LINE. In a unity build it would see everything,
// and GCC would never finish. So a build defines STATEWICK_FLATTEN, and only for a source that it compiles
// alone.
#if defined(__GNUC__) && defined(STATEWICK_FLATTEN)
#define STATEWICK_HOT_PATH [[gnu::flatten]]
#define STATEWICK_OUT_OF_LINE [[gnu::noinline]]
#else
#define STATEWICK_HOT_PATH
#define STATEWICK_OUT_OF_LINE
#endif

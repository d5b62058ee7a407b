#pragma once

// A step is many small functions, and calling them costs more than their work. HOT_PATH inlines all that a
// function calls and can see, except what is marked OUT_OF_LINE.
#ifdef __GNUC__
#define STATEWICK_HOT_PATH [[gnu::flatten]]
#define STATEWICK_OUT_OF_LINE [[gnu::noinline]]
#else
#define STATEWICK_HOT_PATH
#define STATEWICK_OUT_OF_LINE
#endif

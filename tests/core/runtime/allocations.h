#pragma once

#include <cstddef>

namespace statewick::test {

/// How often this thread has called operator new, which a program that links this file replaces.
std::size_t allocationCount();

} // namespace statewick::test

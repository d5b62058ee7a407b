#include "tests/core/runtime/allocations.h"

#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t allocationsMade = 0;

} // namespace

std::size_t statewick::test::allocationCount() {
    return allocationsMade;
}

[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*unused*/) noexcept {
    ++allocationsMade;
    return std::malloc(size == 0 ? 1 : size);
}

[[gnu::noinline]] void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) {
        return memory;
    }
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

#pragma once

#include <atomic>
#include <cstdint>

namespace statewick {

/// Shared by long work, which counts its steps, and whoever waits for it on another thread.
class WorkProgress {
public:
    /// Says how many steps the work has, and starts the count again.
    void expect(std::int64_t steps) {
        m_done = 0;
        m_expected = steps;
    }
    void advance() { m_done.fetch_add(1, std::memory_order_relaxed); }

    /// Whether the work has said how long it is.
    bool isCounted() const { return m_expected > 0; }
    int percent() const {
        const std::int64_t expected = m_expected;
        return expected > 0 ? static_cast<int>(100 * m_done / expected) : 0;
    }

    void cancel() { m_isCancelled = true; }
    bool isCancelled() const { return m_isCancelled; }

private:
    std::atomic<std::int64_t> m_expected = 0;
    std::atomic<std::int64_t> m_done = 0;
    std::atomic<bool> m_isCancelled = false;
};

} // namespace statewick

#pragma once

#include <cstdint>

namespace statewick {

/// The random generator that all runtimes share (MINSTD). Each step is exact in a double, so they agree.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : m_state(static_cast<std::uint32_t>(seed % (modulus - 1) + 1)) {
        // Neighbouring seeds would otherwise begin with neighbouring numbers.
        for (int round = 0; round < 3; ++round) {
            const std::uint64_t drawn = next();
            const std::uint64_t low = drawn % 65536;
            m_state = static_cast<std::uint32_t>((drawn + low * low) % (modulus - 1) + 1);
        }
    }

    static constexpr std::uint32_t largestState = 2147483646;
    /// From 1 to largestState.
    std::uint32_t state() const { return m_state; }
    void setState(std::uint32_t state) { m_state = state; }

    /// Inclusive; `low` is at most `high`.
    std::int32_t between(std::int32_t low, std::int32_t high) {
        const std::int64_t count = std::int64_t{high} - low + 1;
        return static_cast<std::int32_t>(low + next() % count);
    }

    bool chance(double probability) { return static_cast<double>(next()) / modulus < probability; }

private:
    static constexpr std::uint64_t modulus = 2147483647;

    std::uint32_t next() {
        m_state = static_cast<std::uint32_t>(m_state * std::uint64_t{48271} % modulus);
        return m_state;
    }

    std::uint32_t m_state;
};

} // namespace statewick

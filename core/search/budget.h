#pragma once

#include "core/search/search_limits.h"

#include <chrono>
#include <string>

namespace statewick::search {

/// Keeps a search within its limits.
class Budget {
public:
    enum class Stop : std::uint8_t { None, States, Time, Memory, Cancelled };

    /// A share of the time is held back for reporting what was found.
    explicit Budget(SearchLimits limits);

    /// Counts a small piece of work, and now and then checks the limits. False means stop.
    bool spend() {
        if (++m_work % workBetweenChecks == 0) [[unlikely]] {
            checkLimits();
        }
        return m_stop == Stop::None;
    }
    /// Whether the search may hold that many states. If not, it is stopped.
    bool allowsStates(std::int64_t count) {
        if (count > m_limits.states) {
            stop(Stop::States);
            return false;
        }
        m_states = count;
        return true;
    }
    std::size_t mostBytes() const { return static_cast<std::size_t>(m_limits.bytes); }
    bool hasRoomFor(std::size_t bytes) const { return static_cast<std::int64_t>(bytes) <= m_limits.bytes; }
    double secondsGone() const;
    void checkLimits();
    void stop(Stop why) { m_stop = m_stop == Stop::None ? why : m_stop; }
    Stop stopped() const { return m_stop; }
    /// Why it stopped, as the start of a sentence.
    std::string describeStop() const;
    /// Ends the search itself. Unless that was cancelled, work may go on for the rest of the time.
    void beginReporting();

    /// Set by the search, to say how much memory it holds.
    std::function<std::size_t()> bytesInUse;

private:
    static constexpr std::uint32_t workBetweenChecks = 64;

    SearchLimits m_limits;
    std::chrono::steady_clock::time_point m_begun = std::chrono::steady_clock::now();
    double m_deadline;
    double m_nextReport = 0;
    std::uint32_t m_work = 0;
    std::int64_t m_states = 0;
    Stop m_stop = Stop::None;
};

} // namespace statewick::search

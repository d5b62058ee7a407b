#include "core/search/budget.h"

#include "core/base/json.h"
#include "core/base/phrase.h"

#include <algorithm>

namespace statewick::search {
namespace {

constexpr double shareForSearching = 0.9;
constexpr double secondsBetweenReports = 0.02;
/// States are numbered in 32 bits, and their table must stay half empty.
constexpr std::int64_t mostStates = 2'000'000'000;

} // namespace

Budget::Budget(SearchLimits limits)
    : m_limits(std::move(limits)), m_deadline(m_limits.seconds * shareForSearching) {
    m_limits.states = (std::min)(m_limits.states, mostStates);
}

double Budget::secondsGone() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - m_begun).count();
}

void Budget::checkLimits() {
    const double gone = secondsGone();
    if (m_limits.mayGoOn && gone >= m_nextReport) {
        m_nextReport = gone + secondsBetweenReports;
        if (!m_limits.mayGoOn(m_states)) {
            m_stop = Stop::Cancelled;
        }
    }
    if (m_limits.work > 0 && m_work > m_limits.work) {
        stop(Stop::States);
    }
    if (gone > m_deadline) {
        stop(Stop::Time);
    }
    // A list that grows doubles, so that much must be left.
    if (bytesInUse && !hasRoomFor(2 * bytesInUse())) {
        stop(Stop::Memory);
    }
}

void Budget::beginReporting() {
    bytesInUse = {};
    m_work = 0;
    m_limits.work *= 20;
    m_deadline = (std::max)(m_limits.seconds, secondsGone() + m_limits.seconds * (1 - shareForSearching));
    m_stop = m_stop == Stop::Cancelled ? m_stop : Stop::None;
}

std::string Budget::describeStop() const {
    switch (m_stop) {
    case Stop::States:
        return phrase("the search stopped at its limit of {} states", m_limits.states);
    case Stop::Time:
        return phrase("the search stopped at its limit of time");
    case Stop::Memory:
        return phrase("the search stopped before it ran out of memory");
    default:
        return phrase("the search was cancelled");
    }
}

} // namespace statewick::search

#include "core/balance/tally.h"

#include <algorithm>

namespace statewick::inline balancing {

void Tally::add(const Tally& other) {
    runs += other.runs;
    lifetime += other.lifetime;
    for (const auto counts : {&Tally::visits, &Tally::milliseconds, &Tally::taken}) {
        std::ranges::transform(this->*counts, other.*counts, (this->*counts).begin(), std::plus());
    }
}

double Tally::visitedShare(StateIndex state) const {
    return runs == 0 ? 0 : static_cast<double>(visits[state]) / static_cast<double>(runs);
}

double Tally::timeShare(StateIndex state) const {
    return lifetime == 0 ? 0 : static_cast<double>(milliseconds[state]) / static_cast<double>(lifetime);
}

TallyKeeper::TallyKeeper(const Definition& definition, const std::int64_t& clock)
    : m_clock(clock), m_tally(definition), m_lastRuns(definition.states.size()) {
    watchesValues = false;
}

void TallyKeeper::stateEntered(StateIndex state) {
    m_tally.milliseconds[state] -= m_clock;
    m_tally.visits[state] += std::exchange(m_lastRuns[state], m_tally.runs) == m_tally.runs ? 0 : 1;
}

void TallyKeeper::closeStatesOf(const Machine& machine, std::int64_t bornAt) {
    m_tally.lifetime += m_clock - bornAt;
    machine.state().bits.forEach(rootState + 1, machine.program().definition().tree.size(),
                                 [this](StateIndex state) { m_tally.milliseconds[state] += m_clock; });
}

} // namespace statewick::inline balancing

#include "core/scenario/polled_guards.h"

namespace statewick::inline analysis {

void PolledGuards::endGuard(int transition, std::int64_t now) {
    Judged& judged = m_guards.try_emplace(transition, Judged{m_verdicts, std::nullopt}).first->second;
    if (judged.verdicts != m_verdicts) {
        judged = {m_verdicts, now};
    }
}

void PolledGuards::enter(StateIndex state, const Machine& machine) {
    for (const int transition : machine.program().facts(state).transitions) {
        m_guards[transition] = {0, machine.now()};
    }
}

std::optional<std::int64_t> PolledGuards::lastChangeOf(int transition) const {
    const auto found = m_guards.find(transition);
    return found == m_guards.end() ? std::nullopt : found->second.changedAt;
}

} // namespace statewick::inline analysis

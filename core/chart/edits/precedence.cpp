#include "core/chart/edits/precedence.h"

#include "core/chart/edits/competitors.h"

#include <algorithm>

namespace statewick::inline charts {

Precedence::Precedence(const ChartIndex& index, std::size_t workLimit)
    : m_transitions(*index.chart().transitions), m_leaving(index.tree().size() + 1),
      m_sources(m_transitions.size()), m_leaders(m_transitions.size()),
      m_nextMembers(m_transitions.size(), -1), m_marks(m_transitions.size()), m_workLimit(workLimit) {
    for (int position = 0; position < std::ssize(m_transitions); ++position) {
        m_leaders[position] = position;
        for (const std::string& source : m_transitions[position]->from) {
            const StateIndex resolved = index.resolveSource(source);
            const StateIndex state = resolved == noState ? index.tree().size() : resolved;
            m_sources[position].push_back(state);
            m_leaving[state].push_back(position);
        }
    }
}

std::vector<int> Precedence::competitorsOfSet(int leader, Side side) {
    std::vector<int> found;
    for (int member = leader; member >= 0; member = m_nextMembers[member]) {
        for (const StateIndex state : m_sources[member]) {
            const std::vector<int>& all = m_leaving[state];
            const auto [first, last] = std::equal_range(all.begin(), all.end(), member);
            const std::span<const int> others =
                side == Side::Ahead ? std::span(all.begin(), first) : std::span(last, all.end());
            m_work += 1 + others.size();
            if (hasGivenUp()) {
                return {};
            }
            for (const int other : others) {
                if (orderMayDecide(*m_transitions[member], *m_transitions[other])) {
                    found.push_back(m_leaders[other]);
                }
            }
        }
    }
    return found;
}

void Precedence::markSide(int position, Side side) {
    for (std::vector<int> open{position}; !open.empty();) {
        const int next = open.back();
        open.pop_back();
        for (const int competitor : competitorsOfSet(next, side)) {
            if (std::exchange(m_marks[competitor][static_cast<std::size_t>(side)], m_round) != m_round) {
                open.push_back(competitor);
            }
        }
    }
}

std::vector<int> Precedence::uniteWherePossible(std::span<const int> positions) {
    ++m_round;
    std::vector<int> united;
    for (const int position : positions) {
        // What must be ahead of a member or behind one cannot also be in its place.
        if (std::ranges::count(m_marks[position], m_round) > 0) {
            continue;
        }
        markSide(position, Side::Ahead);
        markSide(position, Side::Behind);
        if (hasGivenUp()) {
            break;
        }
        united.push_back(position);
    }
    unite(united);
    return united;
}

void Precedence::unite(std::span<const int> positions) {
    for (std::size_t member = 1; member < positions.size(); ++member) {
        m_leaders[positions[member]] = positions.front();
        m_nextMembers[positions[member - 1]] = positions[member];
    }
}

bool Precedence::hasRival(StateIndex state, std::span<const int> positions) {
    m_work += m_leaving[state].size();
    return hasGivenUp() || std::ranges::any_of(m_leaving[state], [&](int other) {
               return shareATrigger(*m_transitions[positions.front()], *m_transitions[other]) &&
                      !std::ranges::binary_search(positions, other);
           });
}

std::vector<int> Precedence::newOrder() {
    m_workLimit = std::numeric_limits<std::size_t>::max();
    enum class Progress : std::uint8_t { Untouched, Waiting, Placed };
    std::vector<Progress> progress(m_transitions.size(), Progress::Untouched);
    std::vector<int> order;
    for (int position = 0; position < std::ssize(m_transitions); ++position) {
        for (std::vector<int> open{m_leaders[position]}; !open.empty();) {
            const int next = open.back();
            // All that precedes a lone transition at its own place has been placed.
            const bool isReady = next == position && m_nextMembers[next] < 0;
            if (progress[next] == Progress::Untouched && !isReady) {
                progress[next] = Progress::Waiting;
                std::vector<int> ahead = competitorsOfSet(next, Side::Ahead);
                std::ranges::sort(ahead);
                open.insert(open.end(), ahead.rbegin(), ahead.rend());
                continue;
            }
            open.pop_back();
            if (std::exchange(progress[next], Progress::Placed) != Progress::Placed) {
                order.push_back(next);
            }
        }
    }
    return order;
}

} // namespace statewick::inline charts

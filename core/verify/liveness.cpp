#include "core/verify/liveness.h"

#include <deque>
#include <numeric>
#include <unordered_map>

namespace statewick::search {
namespace {

/// Which timer is first can depend on the exact times left, so a zone may be live only in part. This goes
/// backward from what is live, and finds those parts.
class LiveSubzones {
public:
    LiveSubzones(const std::vector<bool>& isLive, SuccessorGenerator& generator, StateSpace& space,
                 Budget& budget)
        : m_isLive(isLive), m_generator(generator), m_space(space), m_budget(budget) {}

    /// Returns false if it gave up.
    bool find(bool countsProgress) {
        for (std::uint32_t state = 0; state < m_isLive.size() && mayGoOn(); ++state) {
            if (!m_isLive[state]) {
                link(state, countsProgress);
            }
        }
        for (; !m_worklist.empty() && mayGoOn(); m_worklist.pop_front()) {
            const auto& [state, part] = m_worklist.front();
            for (const auto& [from, timing] : m_linksTo[state]) {
                addPart(from, zoneOf(from).before(timing, &part));
            }
        }
        return mayGoOn();
    }

    std::optional<Zone> deadPartOf(std::uint32_t state) {
        int piecesLeft = 100'000;
        const Zone part = zoneOf(state).partOutside(m_parts[state], piecesLeft);
        return piecesLeft < 0 ? std::nullopt : std::optional(part);
    }

private:
    static constexpr std::size_t mostParts = 1000;

    bool mayGoOn() {
        return !m_hasGivenUp && m_budget.hasRoomFor(m_space.bytes() + m_bytes) && m_budget.spend();
    }
    Zone zoneOf(std::uint32_t state) const { return Zone(m_generator.codec().zoneOf(m_space.keys()[state])); }

    void link(std::uint32_t state, bool countsProgress) {
        m_generator.load(m_space.keys()[state]);
        m_generator.expand([&] {
            const MoveTiming& timing = m_generator.move().timing;
            const Words key = m_generator.target();
            std::uint32_t target = key.empty() ? noEntry : m_space.keys().find(key);
            target = target == noEntry && !key.empty() ? m_space.findSubsumer(key) : target;
            if (target >= m_isLive.size() || m_isLive[target] ||
                (countsProgress && m_generator.makesProgress())) {
                addPart(state, m_generator.zone().before(timing, nullptr));
            } else {
                m_linksTo[target].emplace_back(state, timing);
                m_bytes += 2 * sizeof(MoveTiming) + timing.clocks.size() * sizeof(MoveTiming::Source);
            }
            return true;
        });
        m_hasGivenUp |= m_generator.isIncomplete();
    }

    void addPart(std::uint32_t state, const Zone& part) {
        std::vector<Zone>& parts = m_parts[state];
        if (part.isEmpty() ||
            std::ranges::any_of(parts, [&](const Zone& known) { return known.includes(part); })) {
            return;
        }
        std::erase_if(parts, [&](const Zone& known) { return part.includes(known); });
        parts.push_back(part);
        m_worklist.emplace_back(state, part);
        m_bytes += 2 * (sizeof(Zone) + sizeof(std::int64_t) * part.size() * part.size());
        m_hasGivenUp |= parts.size() > mostParts;
    }

    const std::vector<bool>& m_isLive;
    SuccessorGenerator& m_generator;
    StateSpace& m_space;
    Budget& m_budget;
    std::unordered_map<std::uint32_t, std::vector<std::pair<std::uint32_t, MoveTiming>>> m_linksTo;
    std::unordered_map<std::uint32_t, std::vector<Zone>> m_parts;
    std::deque<std::pair<std::uint32_t, Zone>> m_worklist;
    std::size_t m_bytes = 0;
    bool m_hasGivenUp = false;
};

} // namespace

void Liveness::markUnknown(std::uint32_t state) {
    for (std::vector<bool>& isLive : m_isLive) {
        isLive[state] = true;
    }
}

void Liveness::propagateBackward(std::vector<bool>& isLive, std::size_t stateCount) {
    isLive.resize(stateCount, true);
    if (m_firstEdge.empty()) {
        m_firstEdge.resize(stateCount + 1);
        for (const Edge& edge : m_edges) {
            ++m_firstEdge[edge.first];
        }
        std::partial_sum(m_firstEdge.begin(), m_firstEdge.end(), m_firstEdge.begin());
        std::vector<Edge> sorted(m_edges.size());
        for (const Edge& edge : m_edges) {
            sorted[--m_firstEdge[edge.first]] = edge;
        }
        m_edges = std::move(sorted);
    }
    std::vector<std::uint32_t> worklist;
    const auto reach = [&](const Edge& edge) {
        if (isLive[edge.first] && !isLive[edge.second]) {
            isLive[edge.second] = true;
            worklist.push_back(edge.second);
        }
    };
    std::ranges::for_each(m_edges, reach);
    while (!worklist.empty()) {
        const std::uint32_t state = worklist.back();
        worklist.pop_back();
        std::ranges::for_each(
            std::span(m_edges).subspan(m_firstEdge[state], m_firstEdge[state + 1] - m_firstEdge[state]),
            reach);
    }
}

bool Liveness::findDeadEnds(std::size_t goal, SuccessorGenerator& generator, StateSpace& space,
                            Budget& budget, const std::function<bool(const DeadEnd&)>& visit) {
    std::vector<bool>& isLive = m_isLive[goal];
    if (std::ranges::count(isLive, false) == 0) {
        return true;
    }
    propagateBackward(isLive, space.size());
    LiveSubzones parts(isLive, generator, space, budget);
    const bool hasZones = generator.codec().hasZones();

    const bool hasParts = !hasZones || parts.find(goal == progress);

    if (!hasParts) {
        return false;
    }
    for (std::uint32_t state = 0; state < isLive.size(); ++state) {
        if (isLive[state]) {
            continue;
        }
        const std::optional<Zone> part = hasZones ? parts.deadPartOf(state) : Zone();
        if (!part || !budget.spend()) {
            return false;
        }
        generator.load(space.keys()[state]);
        if (!part->isEmpty() && generator.isAtRest() && !visit({state, *part})) {
            break;
        }
    }
    return true;
}

} // namespace statewick::search

#include "core/verify/liveness.h"

#include <deque>
#include <numeric>
#include <unordered_map>

namespace statewick::search {
namespace {

/// Which timer is first can depend on the exact times left, so a zone may be safe only in part. This goes
/// backward from what is safe, and finds those parts.
class SafeParts {
public:
    SafeParts(const std::vector<bool>& isSafe, Explorer& explorer, StateSpace& space, Budget& budget)
        : m_isSafe(isSafe), m_explorer(explorer), m_space(space), m_budget(budget) {}

    /// Returns false if it gave up.
    bool find(bool countsLivelyMoves) {
        for (std::uint32_t state = 0; state < m_isSafe.size() && mayGoOn(); ++state) {
            if (!m_isSafe[state]) {
                link(state, countsLivelyMoves);
            }
        }
        for (; !m_news.empty() && mayGoOn(); m_news.pop_front()) {
            const auto& [state, part] = m_news.front();
            for (const auto& [from, passage] : m_linksTo[state]) {
                addPart(from, zoneOf(from).before(passage, &part));
            }
        }
        return mayGoOn();
    }

    std::optional<Zone> unsafePartOf(std::uint32_t state) {
        int patience = 100'000;
        const Zone part = zoneOf(state).partOutside(m_parts[state], patience);
        return patience < 0 ? std::nullopt : std::optional(part);
    }

private:
    static constexpr std::size_t mostParts = 1000;

    bool mayGoOn() {
        return !m_hasGivenUp && m_budget.hasRoomFor(m_space.bytes() + m_bytes) && m_budget.spend();
    }
    Zone zoneOf(std::uint32_t state) const { return Zone(m_explorer.codec().zoneOf(m_space.keys()[state])); }

    void link(std::uint32_t state, bool countsLivelyMoves) {
        m_explorer.load(m_space.keys()[state]);
        m_explorer.expand([&] {
            const Passage& passage = m_explorer.move().passage;
            const Words key = m_explorer.target();
            std::uint32_t target = key.empty() ? noEntry : m_space.keys().find(key);
            target = target == noEntry && !key.empty() ? m_space.findCover(key) : target;
            if (target >= m_isSafe.size() || m_isSafe[target] ||
                (countsLivelyMoves && m_explorer.isLively())) {
                addPart(state, m_explorer.zone().before(passage, nullptr));
            } else {
                m_linksTo[target].emplace_back(state, passage);
                m_bytes += 2 * sizeof(Passage) + passage.clocks.size() * sizeof(Passage::Source);
            }
            return true;
        });
        m_hasGivenUp |= m_explorer.isOpen();
    }

    void addPart(std::uint32_t state, const Zone& part) {
        std::vector<Zone>& parts = m_parts[state];
        if (part.isEmpty() ||
            std::ranges::any_of(parts, [&](const Zone& known) { return known.includes(part); })) {
            return;
        }
        std::erase_if(parts, [&](const Zone& known) { return part.includes(known); });
        parts.push_back(part);
        m_news.emplace_back(state, part);
        m_bytes += 2 * (sizeof(Zone) + sizeof(std::int64_t) * part.size() * part.size());
        m_hasGivenUp |= parts.size() > mostParts;
    }

    const std::vector<bool>& m_isSafe;
    Explorer& m_explorer;
    StateSpace& m_space;
    Budget& m_budget;
    std::unordered_map<std::uint32_t, std::vector<std::pair<std::uint32_t, Passage>>> m_linksTo;
    std::unordered_map<std::uint32_t, std::vector<Zone>> m_parts;
    std::deque<std::pair<std::uint32_t, Zone>> m_news;
    std::size_t m_bytes = 0;
    bool m_hasGivenUp = false;
};

} // namespace

void Liveness::markUnknown(std::uint32_t state) {
    for (std::vector<bool>& isSafe : m_isSafe) {
        isSafe[state] = true;
    }
}

void Liveness::spreadSafety(std::vector<bool>& isSafe, std::size_t stateCount) {
    isSafe.resize(stateCount, true);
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
    std::vector<std::uint32_t> news;
    const auto reach = [&](const Edge& edge) {
        if (isSafe[edge.first] && !isSafe[edge.second]) {
            isSafe[edge.second] = true;
            news.push_back(edge.second);
        }
    };
    std::ranges::for_each(m_edges, reach);
    while (!news.empty()) {
        const std::uint32_t state = news.back();
        news.pop_back();
        std::ranges::for_each(
            std::span(m_edges).subspan(m_firstEdge[state], m_firstEdge[state + 1] - m_firstEdge[state]),
            reach);
    }
}

bool Liveness::findDooms(std::size_t aim, Explorer& explorer, StateSpace& space, Budget& budget,
                         const std::function<bool(const Doom&)>& visit) {
    std::vector<bool>& isSafe = m_isSafe[aim];
    if (std::ranges::count(isSafe, false) == 0) {
        return true;
    }
    spreadSafety(isSafe, space.size());
    SafeParts parts(isSafe, explorer, space, budget);
    const bool hasZones = explorer.codec().hasZones();
    if (hasZones && !parts.find(aim == anyChange)) {
        return false;
    }
    for (std::uint32_t state = 0; state < isSafe.size(); ++state) {
        if (isSafe[state]) {
            continue;
        }
        const std::optional<Zone> part = hasZones ? parts.unsafePartOf(state) : Zone();
        if (!part || !budget.spend()) {
            return false;
        }
        explorer.load(space.keys()[state]);
        if (!part->isEmpty() && explorer.isAtRest() && !visit({state, *part})) {
            break;
        }
    }
    return true;
}

} // namespace statewick::search

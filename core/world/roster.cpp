#include "core/world/roster.h"

#include "core/scenario/carrying_over.h"

namespace statewick::inline worlds {
namespace {

void prefetchBytes([[maybe_unused]] const void* first, [[maybe_unused]] std::size_t count) {
#ifdef __GNUC__
    constexpr std::size_t cacheLine = 64;
    for (std::size_t offset = 0; offset < count; offset += cacheLine) {
        __builtin_prefetch(static_cast<const char*>(first) + offset);
    }
#endif
}

} // namespace

Machine Agent::caughtUpTo(std::int64_t now) const {
    Machine copy = machine;
    // Nothing is due on the way, or the agent would have had a turn.
    if (const std::int64_t behind = now - bornAt - machine.now(); behind > 0) {
        copy.advanceOnSharedClock(behind, std::nullopt);
    }
    return copy;
}

Roster::Roster(std::shared_ptr<const WorldPlan> plan)
    : m_plan(std::move(plan)), m_nearest(m_plan->templates.size(), NearestIndex(m_plan->grid, 0)),
      m_counts(m_plan->templates.size()) {}

int Roster::find(std::string_view name) const {
    const auto found = m_byName.find(name);
    return found == m_byName.end() || !isAlive(found->second) ? noAgent : found->second;
}

int Roster::find(const Value& name, int guess) const {
    if (guess >= 0 && guess < size() && !m_places[guess].isNameReused && nameOf(guess) == name) {
        return isAlive(guess) ? guess : noAgent;
    }
    return name.isNobody() ? noAgent : find(name.text());
}

void Roster::prefetch(std::span<const int> coming) const {
    // An agent must have arrived before what it points to can be asked for.
    constexpr std::size_t soon = 3;
    constexpr std::size_t later = 8;
    if (coming.size() <= later) {
        return;
    }
    prefetchBytes(&m_agents[coming[later]], sizeof(Agent));
    const Agent& agent = (*this)[coming[soon]];
    const std::vector<Value>& values = agent.machine.state().values;
    prefetchBytes(values.data(), values.size() * sizeof(Value));
    if (agent.lastFound >= 0 && agent.lastFound < size()) {
        prefetchBytes(&m_places[agent.lastFound], sizeof(Place));
    }
}

int Roster::nearest(int templateIndex, int to) const {
    if (m_plan->templates[templateIndex].needsNearestIndex) {
        return m_nearest[templateIndex].nearest(cellOf(to), to);
    }
    // No chart asks for these, so they have no index. A scenario still may.
    const auto distanceTo = [&](int other) { return chebyshevDistance(cellOf(to), cellOf(other)); };
    int best = noAgent;
    for (int other = 0; other < size(); ++other) {
        const bool counts = other != to && isAlive(other) && templateIndexOf(other) == templateIndex;
        if (counts && (best == noAgent || distanceTo(other) < distanceTo(best))) {
            best = other;
        }
    }
    return best;
}

int Roster::add(std::string name, int templateIndex, GridCell cell, std::int64_t now,
                const std::string& variant) {
    const int agent = size();
    m_places.push_back({Value::agent(std::move(name)), cell, templateIndex});
    m_agents.emplace_back(Agent{Machine(inVariantIfAny(templateOf(agent).program, variant)), now, now});
    m_dueTimes.push_back(neverDue);
    if (const auto earlier = m_byName.find(nameOf(agent).text()); earlier != m_byName.end()) {
        m_places[earlier->second].isNameReused = true;
        m_byName.erase(earlier);
    }
    m_byName.emplace(nameOf(agent).text(), agent);
    ++m_livingCount;
    ++m_counts[templateIndex];
    if (templateOf(agent).needsNearestIndex) {
        m_nearest[templateIndex].add({cell, agent});
    }
    return agent;
}

void Roster::move(int agent, GridCell to) {
    const GridCell from = std::exchange(m_places[agent].cell, to);
    if (from != to && templateOf(agent).needsNearestIndex) {
        m_nearest[templateIndexOf(agent)].markDirty(from);
        m_nearest[templateIndexOf(agent)].add({to, agent});
    }
}

void Roster::remove(int agent) {
    --m_livingCount;
    m_places[agent].isAlive = false;
    m_agents[agent].reset();
    m_dueTimes[agent] = neverDue;
    --m_counts[templateIndexOf(agent)];
    if (templateOf(agent).needsNearestIndex) {
        m_nearest[templateIndexOf(agent)].markDirty(cellOf(agent));
    }
}

void Roster::rebuildIndex(int templateIndex) {
    NearestIndex& index = m_nearest[templateIndex] = NearestIndex(m_plan->grid, m_counts[templateIndex]);
    for (int agent = 0; agent < size(); ++agent) {
        if (isAlive(agent) && templateIndexOf(agent) == templateIndex) {
            index.add({cellOf(agent), agent});
        }
    }
}

void Roster::refreshIndex() {
    const auto isStale = [this](const NearestIndex::Entry& entry) {
        return !isAlive(entry.agent) || cellOf(entry.agent) != entry.cell;
    };
    for (int index = 0; index < std::ssize(m_nearest); ++index) {
        if (m_plan->templates[index].needsNearestIndex && !m_nearest[index].suits(m_counts[index])) {
            rebuildIndex(index);
        }
        m_nearest[index].refresh(isStale);
    }
}

void Roster::compact() {
    constexpr int fewestWorthDropping = 64;
    if (size() - livingCount() < std::max(livingCount(), fewestWorthDropping)) {
        return;
    }
    int kept = 0;
    for (int agent = 0; agent < size(); ++agent) {
        if (isAlive(agent)) {
            m_byName[nameOf(agent).text()] = kept;
            std::swap(m_places[kept], m_places[agent]);
            std::swap(m_agents[kept], m_agents[agent]);
            m_dueTimes[kept++] = m_dueTimes[agent];
        } else if (!m_places[agent].isNameReused) {
            m_byName.erase(nameOf(agent).text());
        }
    }
    m_places.erase(m_places.begin() + kept, m_places.end());
    m_agents.resize(kept);
    m_dueTimes.resize(kept);
    for (int index = 0; index < std::ssize(m_nearest); ++index) {
        if (m_plan->templates[index].needsNearestIndex) {
            rebuildIndex(index);
        }
    }
    refreshIndex();
}

} // namespace statewick::inline worlds

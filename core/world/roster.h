#pragma once

#include "core/runtime/machine/machine.h"
#include "core/scenario/stubs.h"
#include "core/world/nearest_index.h"
#include "core/world/world_plan.h"

#include <limits>

namespace statewick::inline worlds {

inline constexpr std::int64_t neverDue = std::numeric_limits<std::int64_t>::max();

/// The part of an agent that its own turn may change.
struct Agent {
    Machine machine;
    /// The world's time when the machine's was 0.
    std::int64_t bornAt = 0;
    std::int64_t lastTickAt = 0;
    std::int32_t tickOffset = 0;
    /// A guess at the next agent that it asks about, which saves looking the name up.
    int lastFound = noAgent;
    /// Its stubbed answers to queries, or null. Replaced, never changed, so copies of a world share them.
    std::shared_ptr<const Stubs> stubs = {};

    /// A copy of its machine with the clock at the world's `now`. Between two turns its own stands still.
    Machine caughtUpTo(std::int64_t now) const;
};

/// The agents of a world, and where they are. Each is known by a number, which only compact() changes. During
/// a round, a turn may write only its own Agent and due time.
class Roster {
public:
    explicit Roster(std::shared_ptr<const WorldPlan> plan);

    const WorldPlan& plan() const { return *m_plan; }
    const std::shared_ptr<const WorldPlan>& sharedPlan() const { return m_plan; }
    /// One past the highest number. Agents that are gone still count.
    int size() const { return static_cast<int>(m_agents.size()); }
    int livingCount() const { return m_livingCount; }
    /// The number of the living agent with this name, or noAgent.
    int find(std::string_view name) const;
    /// The same, but faster if the answer is `guess`.
    int find(const Value& name, int guess) const;

    bool isAlive(int agent) const { return m_places[agent].isAlive; }
    const Value& nameOf(int agent) const { return m_places[agent].name; }
    GridCell cellOf(int agent) const { return m_places[agent].cell; }
    int templateIndexOf(int agent) const { return m_places[agent].templateIndex; }
    const AgentTemplate& templateOf(int agent) const { return m_plan->templates[templateIndexOf(agent)]; }
    /// The agent must be alive.
    Agent& operator[](int agent) { return *m_agents[agent]; }
    const Agent& operator[](int agent) const { return *m_agents[agent]; }

    /// Has the processor fetch what the turns of `coming` will read. A crowd does not fit in its cache.
    void prefetch(std::span<const int> coming) const;

    /// For each agent, the world's time of its next timer, alarm or tick.
    std::span<const std::int64_t> dueTimes() const { return m_dueTimes; }
    void setDueTime(int agent, std::int64_t time) { m_dueTimes[agent] = time; }

    /// The agent of a template that is nearest to the agent `to`, or noAgent. On a tie, the lowest number.
    int nearest(int templateIndex, int to) const;

    // nearest() sees what these three change only after refreshIndex(). A `name` must be free.
    int add(std::string name, int templateIndex, GridCell cell, std::int64_t now,
            const std::string& variant = {});
    void move(int agent, GridCell to);
    void remove(int agent);
    void refreshIndex();

    /// Renumbers the agents, if many are gone.
    void compact();

private:
    /// What others see of an agent, kept apart so that they read little memory.
    struct Place {
        Value name;
        GridCell cell;
        int templateIndex;
        bool isAlive = true;
        bool isNameReused = false;
    };

    void rebuildIndex(int templateIndex);

    std::shared_ptr<const WorldPlan> m_plan;
    std::vector<Place> m_places;
    std::vector<std::optional<Agent>> m_agents;
    std::vector<std::int64_t> m_dueTimes;
    int m_livingCount = 0;
    /// The latest agent of each name, alive or not. The keys view the names' texts, which copies share.
    std::unordered_map<std::string_view, int> m_byName;
    /// By template.
    std::vector<NearestIndex> m_nearest;
    std::vector<int> m_counts;
};

} // namespace statewick::inline worlds

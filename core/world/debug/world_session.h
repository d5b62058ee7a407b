#pragma once

#include "core/debug/breakpoints.h"
#include "core/debug/session.h"
#include "core/world/debug/agent_view.h"
#include "core/world/debug/world_log.h"
#include "core/world/world_stand_in.h"

namespace statewick::inline worlds {

struct WorldBreakpoints {
    BreakpointsByTemplate byTemplate;
    /// Unless it is empty, no other agent pauses the run.
    std::string onlyAgent;
};

/// A run of a world that can be rewound. Its agents act at once, so it can stop only after a round.
class WorldSession final : public Session {
public:
    static constexpr Journal::Limits usualLimits{.replayBytes = std::size_t{128} << 20};

    /// The world has not started: that takes an input. `standIn` may be null.
    explicit WorldSession(std::shared_ptr<const WorldPlan> plan, Journal::Limits limits = usualLimits,
                          const std::shared_ptr<const StandInPlan>& standIn = {});

    /// The run goes on under this version of the world, also from any earlier moment.
    void setPlan(std::shared_ptr<const WorldPlan> plan);
    const std::shared_ptr<const WorldPlan>& plan() const { return m_plan; }
    void setBreakpoints(const WorldBreakpoints& breakpoints);

    // As of the cursor.
    const World& world() const { return m_world; }
    /// Null if there is none.
    WorldStandIn* standIn() const { return m_standIn.get(); }
    std::int64_t now() const override { return m_world.now(); }
    /// A view of the agent, or nothing if it is not alive.
    std::optional<AgentView> viewOf(std::string_view agent);
    /// The agent's latest row that took a transition, or null if there is no recent one.
    const Journal::Entry* lastMoveOf(std::string_view agent) const;
    /// Rises whenever the world may have changed in more than its clock.
    std::uint64_t revision() const { return m_revision; }

private:
    struct Kept {
        World::Snapshot world;
        std::optional<StandIn::Snapshot> standIn = {};
        WorldStandIn::Departed departed = {};
    };

    World::Report applyWithStandIn(const Input& input, bool isQuiet);
    World::Report apply(const Input& input, bool isQuiet);
    World::Report applyToAgent(const Input& input, bool isQuiet);
    BreakpointMatcher* matcherOf(int agent);
    std::optional<Pause> pauseOf(int agent, const Stop& stop);
    /// An `elapsed` grows also for an agent that has no turn.
    void matchClockConditions(const Playing& playing);

    Played play(const Input& input, const Playing& playing) override;
    Journal::Snapshot snapshot() const override;
    void returnTo(const Journal::Snapshot& snapshot) override;
    std::optional<Input> pendingEdit() override;
    bool hasBreakpoints() const override { return !m_matchers.empty(); }
    void primeBreakpoints() override;

    std::shared_ptr<const WorldPlan> m_plan;
    /// What each edit leads to, by the number of its input.
    std::map<std::int64_t, std::shared_ptr<const WorldPlan>> m_editedPlans;
    WorldLog m_log;
    World m_world;
    std::unique_ptr<WorldStandIn> m_standIn;
    std::uint64_t m_revision = 0;
    /// By template, for those that have breakpoints.
    std::map<std::string, BreakpointMatcher, std::less<>> m_matchers;
    std::string m_onlyAgent;
};

} // namespace statewick::inline worlds

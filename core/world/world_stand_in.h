#pragma once

#include "core/scenario/stand_in/stand_in.h"
#include "core/world/world.h"

namespace statewick::inline worlds {

/// By template. The stand-in cannot ask an agent anything, as there are many.
using WorldJoints = std::vector<Joint>;
WorldJoints jointsOf(const StandInPlan& plan, const WorldPlan& world);

/// One stand-in for a whole world. It hears every agent, and its commands go to all that have the event.
class WorldStandIn final : public StandIn, private WorldGame {
public:
    /// The machines of the agents that are gone, as they left, by name.
    using Departed = std::map<std::string, Machine, std::less<>>;

    /// `world` must outlive it, and have one thread.
    WorldStandIn(std::shared_ptr<const StandInPlan> plan, std::shared_ptr<const WorldJoints> joints,
                 World& world);
    ~WorldStandIn() override { m_world.setGame(nullptr); }

    /// By template, or empty.
    std::vector<Observer*> observers;
    std::function<void(int agent)> onLeaving;
    /// Only of the agents that the world's file names.
    Departed departed;

    const WorldJoints& joints() const { return *m_joints; }

    /// Starts both. The stand-in's random numbers follow from the world's seed.
    void start();
    /// Makes any other call on the world, and then has the stand-in answer what that has led to.
    void play(const std::function<World::Report()>& call);
    /// For when the world is about to run another plan.
    void rejoin(const WorldPlan& plan);
    /// The world's faults since this was last asked.
    World::Report takeReport() { return std::exchange(m_report, {}); }

    std::int64_t now() const override { return m_world.now(); }
    std::int64_t nextInstant() const override;
    void goTo(std::int64_t instant) override;

private:
    struct Letter {
        Value recipient;
        Input input;
    };

    const Joint& jointOfAgent(int agent) const {
        return (*m_joints)[m_world.roster().templateIndexOf(agent)];
    }
    void keep(World::Report report);
    void tellAgent(const Value& name, const Input& input);
    void copyInputs();
    void exchange();
    bool gameNeedsFrames() const;
    bool agentsNeedFrames() const;
    Result<Value> read(const Formula::Reading& reading);
    Result<Value> sum(const Formula::Reading& reading);

    bool isStopped() const override { return m_world.isAbandoned(); }
    Result<Value> compute(const Formula& formula) override;

    void joining(int agent, Machine& machine) override;
    void removing(int agent) override;
    Observer* observerOf(int agent) override;
    std::optional<Value> answer(int agent, int query) override;
    void hearCommand(int agent, int function, std::span<const Value> arguments) override;
    void hearTask(int agent, Machine& machine, Host& host, TaskId task, int function,
                  std::span<const Value> arguments) override;
    void hearCancel(int agent, TaskId task) override { dropTask(m_world.roster().nameOf(agent), task); }

    // What the stand-in tells its host.
    void command(int function, std::span<const Value> arguments) override;
    void message(int event, const Value& recipient, std::span<const Value> params) override;

    std::shared_ptr<const WorldJoints> m_joints;
    World& m_world;
    /// Computes the formulas, all of whose names are readings.
    Machine m_blank;
    /// What the stand-in has sent. It waits for the round to end.
    std::vector<Letter> m_letters;
    World::Report m_report;
    /// Otherwise a question comes from someone who only looks at the world.
    bool m_isPlaying = false;
};

} // namespace statewick::inline worlds

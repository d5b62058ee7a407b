#pragma once

#include "core/scenario/stand_in/joint.h"
#include "core/scenario/stand_in/task_schedule.h"

namespace statewick::inline analysis {

/// A seed for one of the many generators that follow from `seed`. Neighbours give unrelated ones.
std::int32_t derivedSeed(std::uint64_t seed, std::uint64_t purpose);

/// The game's side of a run: the stand-in's machine, the tasks that it times, and their luck. A subclass
/// joins it to a chart or to a world, and moves their clock.
class StandIn : protected Host {
public:
    /// How often a chart without `tickEvery` ticks, if that can make a difference to it.
    static constexpr std::int32_t frameMilliseconds = 20;
    static constexpr std::int64_t never = Ongoing::Cooldown::never;

    using RunningTask = TaskSchedule::Task;

    /// All that decides how it goes on.
    struct Snapshot {
        std::optional<Machine> game;
        /// For the tasks, and for the draws of a chart's guard that the stand-in asks for.
        Random luck = Random();
        TaskSchedule tasks = {};
        /// The variables of the stand-in, and of a chart, as they were last copied. Empty if they never were.
        std::vector<Value> copiedFromGame = {};
        std::vector<Value> copiedFromChart = {};
    };

    StandIn(const StandIn&) = delete;
    StandIn& operator=(const StandIn&) = delete;

    /// Hears of the stand-in's own faults, and of those in joining it.
    std::function<void(const Fault&)> onFault;

    const std::shared_ptr<const StandInPlan>& plan() const { return m_plan; }
    /// Null if the plan has no chart.
    const Machine* game() const { return m_state.game ? &*m_state.game : nullptr; }
    bool hasGameEnded() const { return game() && game()->status() > Status::Running; }
    const Snapshot& snapshot() const { return m_state; }
    void returnTo(const Snapshot& snapshot);

    static std::int64_t nextFrameAfter(std::int64_t time) {
        return (time / frameMilliseconds + 1) * frameMilliseconds;
    }
    virtual std::int64_t now() const = 0;
    /// When either side next does something, or `never`.
    virtual std::int64_t nextInstant() const = 0;
    /// When the stand-in's next timer is due or a task ends, or `never`.
    std::int64_t nextTimer() const;
    /// Plays up to an instant that is no later than the next.
    virtual void goTo(std::int64_t instant) = 0;
    /// Plays every instant on the way.
    void advance(std::int64_t milliseconds);
    /// Computes a formula about the run, and changes nothing of that. Its draws come from `luck`.
    Result<Value> judge(const Formula& formula, Random& luck);

protected:
    /// While it lives, nothing really happens: every draw comes from its generator.
    class Rehearsal {
    public:
        Rehearsal(StandIn& owner, Random& luck)
            : m_owner(owner), m_outer(std::exchange(owner.m_idleLuck, &luck)) {}
        ~Rehearsal() { m_owner.m_idleLuck = m_outer; }
        Rehearsal(const Rehearsal&) = delete;
        Rehearsal& operator=(const Rehearsal&) = delete;

    private:
        StandIn& m_owner;
        Random* m_outer;
    };

    /// The host for code that the stand-in has a chart compute. The chart's own random numbers are spared.
    class Asker : public Host {
    public:
        using Answers = std::function<std::optional<Value>(int, std::span<const Value>)>;

        Asker(StandIn& owner, Answers answers)
            : Host(Hooks::None), m_owner(owner), m_answers(std::move(answers)) {}

        std::optional<Value> query(int function, std::span<const Value> arguments) override {
            return m_answers(function, arguments);
        }
        std::optional<std::int32_t> random(std::int32_t low, std::int32_t high) override {
            return m_owner.luck().between(low, high);
        }
        std::optional<bool> chance(double probability) override { return m_owner.luck().chance(probability); }

    private:
        StandIn& m_owner;
        Answers m_answers;
    };

    explicit StandIn(std::shared_ptr<const StandInPlan> plan);

    Snapshot& state() { return m_state; }
    Machine* gameToChange() { return m_state.game ? &*m_state.game : nullptr; }
    bool isRehearsing() const { return m_idleLuck != nullptr; }
    /// Where a draw that is no machine's own comes from just now.
    Random& luck() { return m_idleLuck ? *m_idleLuck : m_state.luck; }
    void seed(std::uint64_t seed);

    /// Whether a debugger has stopped the run within a call.
    virtual bool isStopped() const = 0;
    virtual Result<Value> compute(const Formula& formula) = 0;

    /// Its next timer, alarm or tick.
    static std::int64_t nextDueOf(const Machine& machine, bool needsFrames);
    /// Under stepped pacing, takes one entry of the queue if it has just ticked.
    static void stepAfterTick(Machine& machine);
    /// When the stand-in's machine next does something, or a task ends.
    std::int64_t nextOwnInstant(bool gameNeedsFrames) const;
    /// One that needs frames ticks only on those, however many other instants there are.
    static void advanceTo(Machine& machine, std::int64_t instant, bool needsFrames);
    void advanceGameTo(std::int64_t instant, bool gameNeedsFrames);

    /// A variable, a constant or a named guard of either side. Nothing after a fault.
    std::optional<Value> ask(Machine& machine, const Node& answer, Host& host);
    void tellGame(const Partnership::Event& event, std::span<const Value> arguments, const Value& sender);
    /// What needs no more than the clock, the stand-in and the arguments of a task.
    Result<Value> readOwn(const Formula::Reading& reading, std::span<const Value> arguments = {});

    void beginTask(const Joint::Task& timing, Machine& machine, Asker& host, RunningTask task,
                   std::span<const Value> arguments);
    void dropTask(const Value& agent, TaskId task) { m_state.tasks.drop(agent, task); }
    /// Nothing if none is due. `count` is how many have ended at this instant, and is raised.
    std::optional<RunningTask> takeDueTask(int& count, int machines = 1);
    void report(Fault::Kind kind, std::string message);

private:
    void fault(const Fault& fault) override;
    std::optional<std::int32_t> random(std::int32_t low, std::int32_t high) override;
    std::optional<bool> chance(double probability) override;

    std::shared_ptr<const StandInPlan> m_plan;
    Snapshot m_state;
    Random* m_idleLuck = nullptr;
    /// How many guards are asking each other, and whether that has turned out to be a circle.
    int m_askers = 0;
    bool m_isCircular = false;
};

} // namespace statewick::inline analysis

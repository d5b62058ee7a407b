#pragma once

#include "core/scenario/stand_in/stand_in.h"

namespace statewick::inline analysis {

/// A stand-in that is joined to one machine. That machine's host passes its callbacks on to this.
class ChartStandIn final : public StandIn {
public:
    /// `chart` must outlive it. `joint` is of the plan and the chart's program.
    ChartStandIn(std::shared_ptr<const StandInPlan> plan, std::shared_ptr<const Joint> joint, Machine& chart);

    /// Answers the queries that have no partner, where the stand-in has the chart compute something.
    Host* otherAnswers = nullptr;
    /// Called before an input of the chart is written from outside a step.
    std::function<void(const std::string& variable)> onInput;

    const Joint& joint() const { return *m_joint; }
    /// For when the machine runs another program.
    void rejoin();

    /// Starts both. The stand-in's random numbers follow from the chart's seed.
    void start();
    /// Ends the tasks that take no time. Call it after any other call on the chart.
    void settle();

    std::int64_t now() const override { return m_chart.now(); }
    std::int64_t nextInstant() const override;
    void goTo(std::int64_t instant) override;

    // What the chart tells its host.
    /// Nothing if the query has no partner.
    std::optional<Value> answer(int query);
    /// The same where nothing is really happening.
    std::optional<Value> peekAnswer(int query);
    void hearCommand(int function, std::span<const Value> arguments);
    void hearTask(TaskId task, int function, std::span<const Value> arguments);
    void hearCancel(TaskId task) { dropTask(Value::nobody(), task); }

private:
    void copyToChart();
    void copyToGame();

    bool isStopped() const override { return m_chart.isPaused(); }
    Result<Value> compute(const Formula& formula) override;

    // What the stand-in tells its host.
    std::optional<Value> query(int function, std::span<const Value> arguments) override;
    void command(int function, std::span<const Value> arguments) override;
    void startTask(TaskId /*task*/, int function, std::span<const Value> arguments) override {
        command(function, arguments);
    }

    std::shared_ptr<const Joint> m_joint;
    Machine& m_chart;
    Asker m_asker;
    /// The events that the stand-in has sent in its start, before the chart's.
    std::vector<std::pair<int, std::vector<Value>>> m_early;
};

} // namespace statewick::inline analysis

#pragma once

#include "core/scenario/log_recorder.h"
#include "core/scenario/machine_view.h"
#include "core/scenario/rule_judge.h"
#include "core/scenario/scenario_subject.h"
#include "core/scenario/stand_in/chart_stand_in.h"
#include "core/scenario/step_tracker.h"
#include "core/scenario/waiting_inputs.h"

#include <list>
#include <set>

namespace statewick::inline analysis {

/// A machine with answers in place of a game's. The command line and the editor both run charts through this.
class Simulation : public ScenarioSubject, public MachineView, private Host {
public:
    /// A copy of all that decides how the run goes on.
    struct Snapshot {
        Machine machine;
        Stubs stubs;
        std::list<Value> rolls;
        std::vector<int> taken;
        std::set<std::string> setUp;
        WaitingInputs waiting;
        /// Absent unless it plays a recording.
        std::optional<PolledGuards> guards;
        std::optional<StandIn::Snapshot> standIn;
    };

    /// What a report holds. A long wait may call the game, or fault, on each of millions of ticks.
    struct Reporting {
        bool hasCalls = true;
        /// Otherwise it has the first few, and then the number of the others, as a world's does.
        bool hasAllFaults = true;
    };

    /// Without a sink, no log is kept.
    explicit Simulation(std::shared_ptr<const Program> program, LogRecorder::Sink sink = {});
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    /// From the start on, this plays the game's part. What it has no partner for is left to the inputs.
    void useStandIn(const std::shared_ptr<const StandInPlan>& plan);
    /// Null if there is none.
    ChartStandIn* standIn() const { return m_standIn.get(); }

    Report apply(const Input& input) override;
    void judgeRules() override { m_tracker.judge = &m_judge.emplace(*this); }
    Report start() { return apply(Input::start()); }
    Report send(std::string event) { return apply(Input::send(std::move(event))); }
    /// Finishes a call that the tracker has paused.
    void resume() { m_machine.resume(); }
    /// Called with each input before it takes effect.
    std::function<void(const Input&)> onInput;

    Snapshot snapshot() const;
    void returnTo(const Snapshot& snapshot);
    /// The inputs that give another simulation the same name, stubs, translations and rolls.
    std::vector<Input> stubsAndRolls() const;
    const std::vector<Input>& waitingInputs() const { return m_waiting.all(); }
    /// Whether it has met a checkpoint. A game's answers change in every frame, so they then get no rows.
    bool playsARecording() const { return m_tracker.polled != nullptr; }
    /// Turns the log off, for replaying inputs that have been logged before.
    void setQuiet(bool isQuiet);
    void setReporting(Reporting reporting) { m_reporting = reporting; }
    /// Has reports hold what no proof covers. A scenario stands for a game, but a value typed by hand does
    /// not.
    using Host::setHearsWarnings;

    Result<Value> evaluate(const Node& expression) const override;
    std::vector<int> preview(Event event, std::span<const Value> params, Observer* observer) const override;
    std::span<const int> lastTaken() const override { return m_tracker.taken; }

    const PolledGuards* polledGuards() const override {
        return playsARecording() ? &m_tracker.guards : nullptr;
    }
    const Machine& machine() const override { return m_machine; }
    const Stubs& stubs() const override { return m_stubs; }
    bool needsStub(int query) const override;
    StepTracker& tracker() { return m_tracker; }
    const StepTracker& tracker() const { return m_tracker; }
    const Coverage& coverage() const { return m_tracker.coverage; }

private:
    void perform(const Input& input);
    void wait(std::int64_t milliseconds);
    void deliver(const Input& input);
    bool set(const Input& input);
    void stub(const Input& input);
    bool takeStub(const Input& input);
    /// Does what was waiting for this callback, as a game would. Returns whether that was a veto.
    bool actInside(std::string_view callback);
    bool actInHook(std::string_view kind, StateIndex state);
    void actInListener(std::string_view kind, std::string_view subject = {});
    void actAsTheGame(const Input& input);
    void standAt(std::string_view save);
    void setOwnName(std::optional<Value> name);
    /// For a fault that is not the machine's, and so is not counted by `during on fault`.
    void report(const Fault& fault);
    void jump(const std::string& stateId);
    void restore(std::string_view save);
    void edit(const std::shared_ptr<const Program>& program);
    void take(Machine machine);
    void chooseVariant(const std::string& name);
    void finishTask(const Input& input);
    bool namesATask(const Input& input);
    void keepReply(Reply reply);
    std::optional<Value> takeRoll(Type type);
    /// Null unless the machine has started and a log is being kept.
    LogRecorder* runningLog() const { return m_machine.status() == Status::NotStarted ? nullptr : m_log; }

    std::optional<Value> query(int function, std::span<const Value> arguments) override;
    void command(int function, std::span<const Value> arguments) override;
    void message(int event, const Value& recipient, std::span<const Value> params) override;
    void startTask(TaskId task, int function, std::span<const Value> arguments) override;
    void cancelTask(TaskId task, int function) override;
    std::string translate(std::string_view text) override { return m_stubs.translate(text); }
    std::optional<Value> self() override { return m_stubs.self(); }
    bool leaving(const StateChange& change) override;
    void changed(const StateChange& change) override { actInHook("change", change.target); }
    void entered(const StateChange& change) override { actInHook("enter", change.state); }
    void warning(const std::string& message) override { m_report.warnings.push_back(message); }
    void log(const Value& value) override;
    void fault(const Fault& fault) override;
    std::optional<std::int32_t> random(std::int32_t low, std::int32_t high) override;
    std::optional<bool> chance(double probability) override;

    Machine m_machine;
    /// Mutable because Host::query() is not const, though a stub's answer changes nothing.
    mutable Stubs m_stubs;
    std::unique_ptr<ChartStandIn> m_standIn;
    std::list<Value> m_rolls;
    /// The variables that were given a value before the start.
    std::set<std::string> m_setUp;
    WaitingInputs m_waiting;
    StepTracker m_tracker;
    std::optional<RuleJudge> m_judge;
    std::optional<LogRecorder> m_recorder;
    /// The recorder, unless it is quiet.
    LogRecorder* m_log = nullptr;
    Reporting m_reporting;
    Report m_report;
    std::int64_t m_faultsLeftOut = 0;
};

} // namespace statewick::inline analysis

#pragma once

#include "core/scenario/coverage.h"
#include "core/scenario/log_recorder.h"
#include "core/scenario/stubs.h"

#include <deque>

namespace statewick {

/// A machine with a stand-in for the game. The command line and the editor both run charts through this.
class Simulation : private Host, private Observer {
public:
    /// A host command, or a message to another agent as "@send" with its event, agent and params.
    struct Call {
        std::string name;
        std::vector<Value> arguments;
    };

    /// What one call on the machine did.
    struct Report {
        /// Of an event that was handled or refused, rather than queued.
        std::optional<bool> accepted;
        /// Under stepped pacing: the event did not even join the queue.
        bool wasRefusedInput = false;
        std::vector<Call> calls;
        std::vector<std::string> faults;
    };

    /// Without a sink, no log is kept.
    explicit Simulation(std::shared_ptr<const Program> program, LogRecorder::Sink sink = {});
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    Report start(std::span<const NamedValue> setup = {});
    Report send(std::string_view event, std::span<const NamedValue> params = {});
    Report step();
    Report wait(std::int64_t milliseconds);
    Report set(std::string_view variable, const Value& value);

    void seed(std::uint64_t seed) { m_machine.seed(seed); }
    /// Fixes the result of a coming draw: an int for `random` or a weighted choice, a bool for `chance`.
    void roll(Value result) { m_rolls.push_back(std::move(result)); }
    Stubs& stubs() { return m_stubs; }

    /// Changes nothing, and uses up no roll.
    Result<Value> evaluate(const Node& expression) { return m_machine.evaluate(expression, &m_stubs); }

    const Machine& machine() const { return m_machine; }
    const Definition& definition() const { return m_machine.program().definition(); }
    const Coverage& coverage() const { return m_coverage; }

private:
    Report finishCall(Reply reply = Reply::Queued);
    std::optional<Value> takeRoll(Type type);
    void note(LogRow::Detail::Kind kind, const std::function<std::string()>& text);

    std::optional<Value> query(int function, std::span<const Value> arguments) override;
    void command(int function, std::span<const Value> arguments) override;
    void message(int event, const Value& recipient, std::span<const Value> params) override;
    void log(const Value& value) override;
    void fault(const Fault& fault) override;
    std::optional<std::int32_t> random(std::int32_t low, std::int32_t high) override;
    std::optional<bool> chance(double probability) override;

    void eventTaken(Event event, std::span<const Value> params, bool wasRaised) override;
    void guardJudged(int transition, bool passed) override;
    void vetoed(int transition, StateIndex by) override;
    void transitionTaken(int transition) override;
    void stateExited(StateIndex state) override;
    void stateEntered(StateIndex state) override;
    void variableChanged(int variable, const Value& before, const Value& after) override;

    Machine m_machine;
    Stubs m_stubs;
    std::deque<Value> m_rolls;
    Coverage m_coverage;
    std::optional<LogRecorder> m_recorder;
    Report m_report;
};

} // namespace statewick

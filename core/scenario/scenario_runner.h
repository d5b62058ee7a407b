#pragma once

#include "core/expr/expression_typer.h"
#include "core/scenario/scenario_line.h"
#include "core/scenario/simulation.h"

namespace statewick {

/// Runs a scenario on a simulation, one line at a time.
class ScenarioRunner {
public:
    struct Listener {
        /// After the start, and after each `send`, `step`, `wait`, `jump` and `restore`.
        std::function<void(const Simulation::Report&)> stepped = {};
        /// A failed `expect`, or a fault. The run goes on.
        std::function<void(const Error&)> failed = {};
    };

    /// `file` is the scenario's name in messages.
    ScenarioRunner(Simulation& simulation, std::string file, Listener listener);

    /// Returns an error for a line that cannot be understood, which ends the run.
    [[nodiscard]] std::optional<Error> runLine(std::string_view text);
    /// Starts the machine if no line has.
    void finish();
    /// Every line, and then finish().
    [[nodiscard]] std::optional<Error> runAll(std::string_view scenario);

    bool hasFailed() const { return m_hasFailed; }

private:
    void perform(const ScenarioLine& line);
    void ensureStarted();
    /// Applies what may make the machine step.
    void run(const Input& input);
    void assign(const ScenarioLine& line);
    void stub(const ScenarioLine& line);
    void seed(const ScenarioLine& line);
    void roll(const ScenarioLine& line);
    void jump(const Syntax& state);
    void restore(const ScenarioLine& line);
    void send(const Syntax& event);
    void wait(const Syntax& duration);
    void expectTrue(const Syntax& condition);
    void expectReply(bool accepted);
    void expectCalled(const Syntax& command, bool wanted);

    /// Nothing if the line has an error so far, or if the value faults.
    std::optional<Value> evaluate(const Node& node);
    std::optional<std::vector<Value>> evaluateAll(const std::vector<Node>& nodes);
    /// The host function that `call` names, or -1 after an error.
    int findHostFunction(const Syntax& call, bool wantsQuery);
    void fail(std::string message);
    std::string describeMachine(const Node& about) const;

    Simulation& m_simulation;
    const Definition& m_definition;
    Scope m_scope;
    std::string m_file;
    Listener m_listener;

    int m_lineNumber = 0;
    std::string m_text;
    Span m_span;
    /// Holds the error of the current line.
    std::optional<ExpressionTyper> m_typer;

    std::vector<Simulation::Call> m_lastCalls;
    std::optional<bool> m_lastAccepted;
    bool m_hasFailed = false;
};

/// The line that `run --json` prints.
Json reportToJson(const Simulation& simulation, const Simulation::Report& report);

} // namespace statewick

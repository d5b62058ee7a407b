#pragma once

#include "core/expr/expression_typer.h"
#include "core/scenario/line_runner.h"
#include "core/scenario/report_json.h"
#include "core/scenario/scenario_line.h"
#include "core/scenario/simulation.h"

namespace statewick::inline analysis {

/// Runs a scenario on one machine.
class ScenarioRunner : public LineRunner {
public:
    struct Listener {
        /// After the start, and after each `send`, `step`, `wait`, `finish`, `fail`, `jump` and `restore`.
        std::function<void(const Simulation::Report&)> stepped = {};
        /// A failed `expect`, a fault, or a broken rule. The run goes on.
        std::function<void(const Error&)> failed = {};
        /// After a failed `expect`: the number of its line, and that line rewritten to say what happened.
        std::function<void(int, std::string)> amended = {};
        /// The line does what a game may do, but no proof covers. It does not fail.
        std::function<void(const Error&)> warned = {};
    };

    /// What one line leaves for the next.
    struct Memory {
        int lineNumber = 0;
        std::vector<ScenarioSubject::Call> lastCalls = {};
        std::optional<bool> lastAccepted = {};
        /// Those of `lastCalls` that a line has expected, so that amending picks another for the next.
        std::vector<ScenarioSubject::Call> expectedCalls = {};
    };

    /// `file` is the scenario's name in messages.
    ScenarioRunner(ScenarioSubject& subject, std::string file, Listener listener);

    /// Makes a failure of the first line that breaks an `always`, `never` or `handled` rule of the chart.
    void judgeRules() { m_subject.judgeRules(); }

    [[nodiscard]] std::optional<Error> runLine(std::string_view text) override;
    void finish() override;
    bool hasFailed() const override { return m_hasFailed; }
    /// A world's scenario sets this, since one machine gets only some of its lines.
    Memory& memory() { return m_memory; }

private:
    void perform(const ScenarioLine& line);
    /// The name that the line's `during` has for Input::during. Empty after an error.
    std::string callbackOf(const ScenarioLine& line);
    void ensureStarted();
    void start(const ScenarioLine& line);
    void translate(const ScenarioLine& line);
    /// Applies an input that may make the machine step, and keeps its report for the `expect` lines.
    void run(const Input& input);
    /// As run() or apply(), for a line that may have a `during`.
    void give(const ScenarioLine& line, const Input& input);
    /// Applies any input, and passes on its warnings.
    ScenarioSubject::Report apply(const Input& input);
    void chooseVariant(const ScenarioLine& line);
    void finishTask(const ScenarioLine& line);
    /// The variable that the line names, and the value that it gives.
    std::optional<std::pair<int, Value>> settingOf(const ScenarioLine& line);
    void assign(const ScenarioLine& line);
    void stub(const ScenarioLine& line);
    void seed(const ScenarioLine& line);
    void roll(const ScenarioLine& line);
    void jump(const Syntax& state);
    void restore(const ScenarioLine& line);
    void send(const ScenarioLine& line);
    std::optional<Value> senderOf(const ScenarioLine& line);
    void wait(const ScenarioLine& line);
    void expectValue(const ScenarioLine& line);
    void expectTrue(const Syntax& condition);
    void expectReply(bool accepted);
    void expectCalled(const Syntax& command, bool wanted);

    /// Nothing if the line has an error so far, or if the value faults.
    std::optional<Value> evaluate(const Node& node);
    std::optional<std::vector<Value>> evaluateAll(const std::vector<Node>& nodes);
    /// The host function that `call` names, or -1 after an error.
    int findHostFunction(const Syntax& call, bool wantsQuery);
    void fail(std::string message);
    /// Offers this in place of the line's instruction.
    void amend(std::string_view instruction);
    void amendMissingCall(const Syntax& command);
    std::string describeMachine(const Node& about) const;

    ScenarioSubject& m_subject;
    /// Its variants have the same names and indices.
    std::shared_ptr<const Program> m_program;
    const Definition& m_definition;
    Scope m_scope;
    std::string m_file;
    Listener m_listener;

    Memory m_memory;
    std::string m_text;
    Span m_span;
    std::string m_callback;
    /// Holds the error of the current line.
    std::optional<ExpressionTyper> m_typer;

    bool m_hasFailed = false;
};

} // namespace statewick::inline analysis

#include "core/scenario/scenario_runner.h"

#include "core/runtime/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace statewick {
namespace {

void collectVariables(const Node& node, std::set<int>& variables) {
    if (node.op == Op::Variable) {
        variables.insert(node.index);
    }
    for (const Node& argument : node.args) {
        collectVariables(argument, variables);
    }
}

} // namespace

ScenarioRunner::ScenarioRunner(Simulation& simulation, std::string file, Listener listener)
    : m_simulation(simulation), m_definition(simulation.definition()), m_scope(m_definition),
      m_file(std::move(file)), m_listener(std::move(listener)) {}

std::optional<Error> ScenarioRunner::runLine(std::string_view text) {
    ++m_lineNumber;
    m_text = text;
    m_typer.emplace(m_scope, TypingOptions{.stringsAreAgents = true});
    const Result<ScenarioLine, CodeError> line = parseScenarioLine(text);
    if (line) {
        m_span = line->span;
        perform(*line);
    }
    const std::optional<CodeError> error = line ? m_typer->error() : line.error();
    if (!error) {
        return std::nullopt;
    }
    return Error{error->message, {m_lineNumber, positionAt(text, error->span.begin).column}, m_file};
}

void ScenarioRunner::finish() {
    m_lineNumber = std::max(m_lineNumber, 1);
    m_span = {};
    ensureStarted();
}

std::optional<Error> ScenarioRunner::runAll(std::string_view scenario) {
    if (scenario.ends_with('\n')) {
        scenario.remove_suffix(1);
    }
    for (const std::string& line : split(scenario, '\n')) {
        if (std::optional<Error> error = runLine(line)) {
            return error;
        }
    }
    finish();
    return std::nullopt;
}

void ScenarioRunner::perform(const ScenarioLine& line) {
    using Kind = ScenarioLine::Kind;
    if (line.kind > Kind::Roll) {
        ensureStarted();
    }
    switch (line.kind) {
    case Kind::Blank:
    case Kind::Chart:
        return;
    case Kind::Setup:
    case Kind::Set:
        return assign(line);
    case Kind::Stub:
        return stub(line);
    case Kind::Seed:
        return seed(line);
    case Kind::Roll:
        return roll(line);
    case Kind::Send:
        return send(line.subject);
    case Kind::Step:
        return record(m_simulation.step());
    case Kind::Wait:
        return wait(line.values[0]);
    case Kind::Expect:
        return expectTrue(line.values[0]);
    case Kind::ExpectAccepted:
    case Kind::ExpectRefused:
        return expectReply(line.kind == Kind::ExpectAccepted);
    case Kind::ExpectCalled:
    case Kind::ExpectNotCalled:
        return expectCalled(line.subject, line.kind == Kind::ExpectCalled);
    }
}

void ScenarioRunner::ensureStarted() {
    if (m_simulation.machine().status() == Status::NotStarted) {
        record(m_simulation.start());
    }
}

void ScenarioRunner::record(Simulation::Report report) {
    if (m_listener.stepped) {
        m_listener.stepped(report);
    }
    for (const std::string& fault : report.faults) {
        fail("fault: " + fault);
    }
    m_lastAccepted = report.wasRefusedInput ? false : report.accepted;
    m_lastCalls = std::move(report.calls);
}

void ScenarioRunner::fail(std::string message) {
    m_hasFailed = true;
    if (m_listener.failed) {
        m_listener.failed(
            {std::move(message), {m_lineNumber, positionAt(m_text, m_span.begin).column}, m_file});
    }
}

std::optional<Value> ScenarioRunner::evaluate(const Node& node) {
    if (m_typer->error()) {
        return std::nullopt;
    }
    Result<Value> value = m_simulation.evaluate(node);
    if (!value) {
        fail("fault: " + value.error().message + ", in this line");
        return std::nullopt;
    }
    return std::move(*value);
}

std::optional<std::vector<Value>> ScenarioRunner::evaluateAll(const std::vector<Node>& nodes) {
    std::vector<Value> values;
    for (const Node& node : nodes) {
        std::optional<Value> value = evaluate(node);
        if (!value) {
            return std::nullopt;
        }
        values.push_back(std::move(*value));
    }
    return m_typer->error() ? std::nullopt : std::optional(std::move(values));
}

void ScenarioRunner::assign(const ScenarioLine& line) {
    const std::optional<Symbol> symbol = m_scope.find(line.subject.name);
    if (line.kind == ScenarioLine::Kind::Setup && m_simulation.machine().status() != Status::NotStarted) {
        m_typer->fail(CodeError::Kind::Syntax,
                      "the machine has already started; move 'setup' up, or use 'set'", line.span);
    } else if (!symbol) {
        m_typer->failUnknown(line.subject);
    } else if (symbol->kind != Symbol::Kind::Variable) {
        m_typer->fail(CodeError::Kind::Type, quote(line.subject.name) + " is not a variable; name one",
                      line.subject.span);
    } else {
        const Type type = m_definition.variables[symbol->index].type;
        if (const auto value =
                evaluate(m_typer->expect(line.values[0], type, "a value for " + quote(line.subject.name)))) {
            m_simulation.set(line.subject.name, *value);
        }
    }
}

int ScenarioRunner::findHostFunction(const Syntax& call, bool wantsQuery) {
    const std::optional<Symbol> symbol = m_scope.find(call.name);
    if (!symbol) {
        m_typer->failUnknown(call);
    } else if (symbol->kind != Symbol::Kind::Host ||
               m_definition.host[symbol->index].result.has_value() != wantsQuery) {
        m_typer->fail(
            CodeError::Kind::Type,
            fmt::format("{} is not a host {}; name one", quote(call.name), wantsQuery ? "query" : "command"),
            call.nameSpan);
    }
    return m_typer->error() ? -1 : symbol->index;
}

void ScenarioRunner::stub(const ScenarioLine& line) {
    const int index = findHostFunction(line.subject, true);
    if (index < 0) {
        return;
    }
    const Definition::HostFunction& query = m_definition.host[index];
    const auto answer =
        evaluate(m_typer->expect(line.values[0], query.result->type, "an answer of " + quote(query.name)));
    if (answer && line.subject.children.empty()) {
        m_simulation.stubs().answer(index, *answer);
    } else if (auto arguments =
                   answer ? evaluateAll(m_typer->hostArguments(line.subject, query)) : std::nullopt) {
        m_simulation.stubs().answer(index, std::move(*arguments), *answer);
    }
}

void ScenarioRunner::seed(const ScenarioLine& line) {
    if (line.values.empty()) {
        return m_simulation.seed(line.seed);
    }
    const std::optional<Value> value = evaluate(m_typer->expect(line.values[0], Type::Int, "a seed"));
    if (value && value->asInt() < 0) {
        m_typer->fail(CodeError::Kind::Type, "a seed cannot be negative; use 0 or more", line.values[0].span);
    } else if (value) {
        m_simulation.seed(static_cast<std::uint64_t>(value->asInt()));
    }
}

void ScenarioRunner::roll(const ScenarioLine& line) {
    for (const Syntax& syntax : line.values) {
        const Node node = m_typer->infer(syntax);
        if (node.type > Type::Int) {
            m_typer->fail(CodeError::Kind::Type,
                          "this cannot be a roll; write an int for random, or true or false for chance",
                          syntax.span);
        }
        if (std::optional<Value> value = evaluate(node)) {
            m_simulation.roll(std::move(*value));
        }
    }
}

/// Wrong events and params are passed on as they are, for the machine to refuse as it would a game's.
void ScenarioRunner::send(const Syntax& event) {
    const int index = m_scope.findEvent(event.name);
    std::vector<NamedValue> params;
    for (const Syntax& argument : event.children) {
        std::optional<Value> value = evaluate(m_typer->infer(argument.children[0]));
        if (!value) {
            return;
        }
        const auto isAgentParam = [&](const Definition::Field& param) {
            return param.name == argument.name && param.type == Type::Agent;
        };
        if (value->type() == Type::String && index >= 0 &&
            std::ranges::any_of(m_definition.events[index].params, isAgentParam)) {
            value = Value::agent(std::string(value->text()));
        }
        params.push_back({argument.name, std::move(*value)});
    }
    record(m_simulation.send(event.name, params));
}

void ScenarioRunner::wait(const Syntax& duration) {
    const std::optional<Value> value = evaluate(m_typer->expect(duration, Type::Int, "a time, such as 2s,"));
    if (value && value->asInt() < 0) {
        m_typer->fail(CodeError::Kind::Type, "time cannot run backwards; wait 0 or more", duration.span);
    } else if (value) {
        const std::optional<bool> accepted = m_lastAccepted;
        record(m_simulation.wait(value->asInt()));
        m_lastAccepted = accepted;
    }
}

void ScenarioRunner::expectTrue(const Syntax& condition) {
    const Node node = m_typer->expect(condition, Type::Bool, "what is expected");
    if (const std::optional<Value> value = evaluate(node); value && !value->asBool()) {
        const std::string_view text =
            std::string_view(m_text).substr(condition.span.begin, condition.span.end - condition.span.begin);
        fail(fmt::format("expected {}, but {}", text, describeMachine(node)));
    }
}

std::string ScenarioRunner::describeMachine(const Node& about) const {
    const Machine& machine = m_simulation.machine();
    std::vector<std::string> parts;
    for (const StateIndex leaf : machine.activeLeaves()) {
        parts.push_back(m_definition.tree.path(leaf));
    }
    const std::string states = "the machine is in " + join(parts, ", ");
    parts.clear();
    std::set<int> variables;
    collectVariables(about, variables);
    for (const int variable : variables) {
        parts.push_back(m_definition.variables[variable].name + " = " +
                        toLiteral(machine.variables()[variable]));
    }
    return parts.empty() ? states : states + " with " + join(parts, ", ");
}

void ScenarioRunner::expectReply(bool accepted) {
    const std::string_view wanted = accepted ? "accepted" : "refused";
    if (!m_lastAccepted) {
        fail(fmt::format(
            "expected an event to be {}, but none has been handled; put this after a send, or under "
            "stepped pacing after a step",
            wanted));
    } else if (*m_lastAccepted != accepted) {
        fail(fmt::format("expected the event to be {}, but it was not; {}", wanted, describeMachine({})));
    }
}

void ScenarioRunner::expectCalled(const Syntax& command, bool wanted) {
    const int index = command.name.empty() ? -1 : findHostFunction(command, false);
    const bool checksArguments = index >= 0 && !command.children.empty();
    const auto arguments = evaluateAll(
        checksArguments ? m_typer->hostArguments(command, m_definition.host[index]) : std::vector<Node>());
    if (!arguments) {
        return;
    }
    const auto matches = [&](const Simulation::Call& call) {
        return index < 0 || (call.name == command.name && (!checksArguments || call.arguments == *arguments));
    };
    if (std::ranges::any_of(m_lastCalls, matches) == wanted) {
        return;
    }
    constexpr std::size_t shown = 10;
    std::vector<std::string> made;
    for (const Simulation::Call& call : std::span(m_lastCalls).first(std::min(m_lastCalls.size(), shown))) {
        made.push_back(describeCall(call.name, call.arguments));
    }
    const std::string what = checksArguments ? describeCall(command.name, *arguments) : command.name;
    fail(fmt::format("expected {} call{}{}, but {}", wanted ? "a" : "no", what.empty() ? "" : " of ", what,
                     made.empty() ? "there were none" : "the calls were " + join(made, ", ")));
}

} // namespace statewick

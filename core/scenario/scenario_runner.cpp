#include "core/scenario/scenario_runner.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/scenario/amending.h"
#include "core/scenario/wording.h"

#include <algorithm>
#include <set>

namespace statewick::inline analysis {
namespace {

void collectVariables(const Node& node, std::set<int>& variables) {
    if (node.op == Op::Variable) {
        variables.insert(node.index);
    }
    for (const Node& argument : node.args) {
        collectVariables(argument, variables);
    }
}

std::string describeCallsMade(const Program& program, std::span<const Simulation::Call> calls) {
    constexpr std::size_t shown = 10;
    std::vector<std::string> made;
    for (const Simulation::Call& call : calls.first(std::min(calls.size(), shown))) {
        made.push_back(describeCall(program, call.name, call.arguments));
    }
    return made.empty() ? phrase("there were none") : phrase("the calls were {}", join(made, ", "));
}

} // namespace

ScenarioRunner::ScenarioRunner(ScenarioSubject& subject, std::string file, Listener listener)
    : m_subject(subject), m_program(subject.machine().sharedProgram()), m_definition(m_program->definition()),
      m_scope(m_definition), m_file(std::move(file)), m_listener(std::move(listener)) {}

std::optional<Error> ScenarioRunner::runLine(std::string_view text) {
    ++m_memory.lineNumber;
    m_text = text;
    m_typer.emplace(m_scope, TypingOptions{.isScenario = true});
    const Result<ScenarioLine, CodeError> line = parseScenarioLine(text);
    if (line) {
        m_span = line->span;
        perform(*line);
    }
    const std::optional<CodeError> error = line ? m_typer->error() : line.error();
    if (!error) {
        return std::nullopt;
    }
    return Error{error->message, {m_memory.lineNumber, positionAt(text, error->span.begin).column}, m_file};
}

void ScenarioRunner::finish() {
    m_memory.lineNumber = std::max(m_memory.lineNumber, 1);
    m_span = {};
    ensureStarted();
}

void ScenarioRunner::perform(const ScenarioLine& line) {
    using Kind = ScenarioLine::Kind;
    m_callback = line.during ? callbackOf(line) : std::string();
    if (m_typer->error()) {
        return;
    }
    if (line.kind > Kind::Roll && !line.during) {
        ensureStarted();
    }
    switch (line.kind) {
    case Kind::Blank:
    case Kind::Chart:
        return;
    case Kind::Setup:
    case Kind::Set:
        return assign(line);
    case Kind::Variant:
        return chooseVariant(line);
    case Kind::Finish:
    case Kind::Fail:
        return finishTask(line);
    case Kind::Stub:
        return stub(line);
    case Kind::Seed:
        return seed(line);
    case Kind::Roll:
        return roll(line);
    case Kind::Send:
        return send(line);
    case Kind::Step:
        return give(line, Input::step());
    case Kind::Jump:
        return jump(line.subject);
    case Kind::Restore:
    case Kind::Checkpoint:
        return restore(line);
    case Kind::Start:
        return start(line);
    case Kind::Reset:
        return run(Input::reset());
    case Kind::Self:
        return give(line, Input::self(line.subject.name));
    case Kind::Translate:
        return translate(line);
    case Kind::Fault:
        return run(Input::fault(line.subject.name));
    case Kind::Veto:
        return give(line, Input::veto());
    case Kind::ExpectValue:
        return expectValue(line);
    case Kind::Wait:
        return wait(line);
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

std::string ScenarioRunner::callbackOf(const ScenarioLine& line) {
    const Syntax& subject = *line.during;
    if (subject.kind == Syntax::Kind::InState) {
        const Node state = m_typer->infer(subject);
        return m_typer->error() ? std::string()
                                : callbackName(line.hook, m_definition.tree.path(state.index));
    }
    if (!line.hook.empty() && line.hook != "cancel") {
        return callbackName(line.hook);
    }
    if (const std::optional<Symbol> symbol = m_scope.find(subject.name); !symbol) {
        m_typer->failUnknown(subject);
    } else if (symbol->kind != Symbol::Kind::Host) {
        m_typer->fail(CodeError::Kind::Type, phrase("{} is not a game call; name one", quote(subject.name)),
                      subject.nameSpan);
    }
    return line.hook.empty() ? subject.name : callbackName(line.hook, subject.name);
}

void ScenarioRunner::start(const ScenarioLine& line) {
    if (m_subject.machine().status() != Status::NotStarted) {
        m_typer->fail(CodeError::Kind::Syntax, phrase("the machine has already started; move 'start' up"),
                      line.span);
    }
    ensureStarted();
}

void ScenarioRunner::translate(const ScenarioLine& line) {
    if (const std::optional<Value> value =
            evaluate(m_typer->expect(line.values[0], Type::String, phrase("a translation")))) {
        apply(Input::translate(line.subject.name, std::string(value->text())));
    }
}

void ScenarioRunner::ensureStarted() {
    if (m_subject.machine().status() == Status::NotStarted) {
        run(Input::start());
    }
}

ScenarioSubject::Report ScenarioRunner::apply(const Input& input) {
    Simulation::Report report = m_subject.apply(input);
    for (const std::string& warning : report.warnings) {
        if (m_listener.warned) {
            m_listener.warned(
                {warning, {m_memory.lineNumber, positionAt(m_text, m_span.begin).column}, m_file});
        }
    }
    return report;
}

void ScenarioRunner::chooseVariant(const ScenarioLine& line) {
    const Result<std::shared_ptr<const Program>> variant = m_program->variant(line.subject.name);
    if (m_subject.machine().status() != Status::NotStarted) {
        m_typer->fail(CodeError::Kind::Syntax, phrase("the machine has already started; move 'variant' up"),
                      line.span);
    } else if (!variant) {
        m_typer->fail(CodeError::Kind::UnknownName, variant.error().message, line.subject.nameSpan);
    } else {
        for (const std::string& fault : apply(Input::variant(line.subject.name)).faults) {
            m_typer->fail(CodeError::Kind::Type, fault, line.span);
        }
    }
}

void ScenarioRunner::finishTask(const ScenarioLine& line) {
    const std::optional<Symbol> symbol = m_scope.find(line.subject.name);
    if (!symbol) {
        m_typer->failUnknown(line.subject);
    } else if (symbol->kind != Symbol::Kind::Host || !m_definition.host[symbol->index].isTask) {
        m_typer->fail(CodeError::Kind::Type, phrase("{} is not a task; name one", quote(line.subject.name)),
                      line.subject.span);
    }
    if (!line.values.empty() && line.values[0].kind == Syntax::Kind::InState) {
        if (const Node state = m_typer->infer(line.values[0]); !m_typer->error()) {
            Input input = Input::finishTask(line.subject.name, line.kind == ScenarioLine::Kind::Finish);
            input.value = m_definition.states[state.index].id;
            give(line, input);
        }
        return;
    }
    const std::optional<Value> which = evaluate(
        line.values.empty() ? Node::of(1)
                            : m_typer->expect(line.values[0], Type::Int, phrase("the number of a task")));
    if (which && which->asInt() < 1) {
        m_typer->fail(CodeError::Kind::Type, phrase("running tasks are counted from 1; write 1 or more"),
                      line.values[0].span);
    } else if (which) {
        give(line, Input::finishTask(line.subject.name, line.kind == ScenarioLine::Kind::Finish,
                                     std::int64_t{which->asInt()} - 1));
    }
}

void ScenarioRunner::give(const ScenarioLine& line, const Input& input) {
    if (line.during) {
        apply(input.inside(m_callback, line.callsBefore));
    } else if (input.mayStep()) {
        run(input);
    } else {
        apply(input);
    }
}

void ScenarioRunner::run(const Input& input) {
    Simulation::Report report = apply(input);
    if (m_listener.stepped) {
        m_listener.stepped(report);
    }
    for (const std::string& fault : report.faults) {
        fail(phrase("fault: {}", fault));
    }
    for (const std::string& message : report.brokenRules) {
        fail(phrase("broken rule: {}", message));
    }
    m_memory.lastAccepted = report.wasRefusedInput ? false : report.accepted;
    m_memory.lastCalls = std::move(report.calls);
    m_memory.expectedCalls.clear();
}

void ScenarioRunner::fail(std::string message) {
    m_hasFailed = true;
    if (m_listener.failed) {
        m_listener.failed(
            {std::move(message), {m_memory.lineNumber, positionAt(m_text, m_span.begin).column}, m_file});
    }
}

void ScenarioRunner::amend(std::string_view instruction) {
    if (m_listener.amended) {
        m_listener.amended(m_memory.lineNumber, m_span.replacedIn(m_text, instruction));
    }
}

std::optional<Value> ScenarioRunner::evaluate(const Node& node) {
    if (m_typer->error()) {
        return std::nullopt;
    }
    Result<Value> value = m_subject.evaluate(node);
    if (!value) {
        fail(phrase("fault: {}, in this line", value.error().message));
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

std::optional<std::pair<int, Value>> ScenarioRunner::settingOf(const ScenarioLine& line) {
    const std::optional<Symbol> symbol = m_scope.find(line.subject.name);
    if (!symbol) {
        m_typer->failUnknown(line.subject);
    } else if (symbol->kind != Symbol::Kind::Variable) {
        m_typer->fail(CodeError::Kind::Type,
                      phrase("{} is not a variable; name one", quote(line.subject.name)), line.subject.span);
    } else {
        const ValueType type = m_definition.variables[symbol->index];
        if (auto value = evaluate(
                m_typer->expect(line.values[0], type, phrase("a value for {}", quote(line.subject.name))))) {
            return std::pair(symbol->index, std::move(*value));
        }
    }
    return std::nullopt;
}

void ScenarioRunner::assign(const ScenarioLine& line) {
    if (line.kind == ScenarioLine::Kind::Setup && m_subject.machine().status() != Status::NotStarted) {
        m_typer->fail(CodeError::Kind::Syntax,
                      phrase("the machine has already started; move 'setup' up, or use 'set'"), line.span);
    } else if (const auto setting = settingOf(line)) {
        give(line, Input::set(line.subject.name, setting->second));
    }
}

void ScenarioRunner::expectValue(const ScenarioLine& line) {
    const auto setting = settingOf(line);
    const Machine& machine = m_subject.machine();
    if (setting && machine.variables()[setting->first] != setting->second) {
        const Definition::Field& variable = m_definition.variables[setting->first];
        const std::string actual = describeValue(m_definition, variable, machine.variables()[setting->first]);
        fail(phrase("expected {} to be {}, but it is {}", quote(variable.name),
                    line.values[0].span.of(m_text), actual));
        amend("expect " + toLiteral(Value(variable.name)) + " = " + actual);
    }
}

int ScenarioRunner::findHostFunction(const Syntax& call, bool wantsQuery) {
    const std::optional<Symbol> symbol = m_scope.find(call.name);
    if (!symbol) {
        m_typer->failUnknown(call);
    } else if (symbol->kind != Symbol::Kind::Host ||
               m_definition.host[symbol->index].result.has_value() != wantsQuery) {
        m_typer->fail(CodeError::Kind::Type,
                      wantsQuery ? phrase("{} is not a host query; name one", quote(call.name))
                                 : phrase("{} is not a host command; name one", quote(call.name)),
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
    const auto answer = evaluate(
        m_typer->expect(line.values[0], *query.result, phrase("an answer of {}", quote(query.name))));
    const bool isForAll = line.subject.children.empty();
    const auto values =
        evaluateAll(isForAll || !answer ? std::vector<Node>() : m_typer->hostArguments(line.subject, query));
    if (answer && values) {
        give(line, Input::stubFor(query.name, *values, *answer));
    }
}

void ScenarioRunner::seed(const ScenarioLine& line) {
    if (line.values.empty()) {
        m_subject.apply(Input::seed(static_cast<std::int64_t>(line.seed)));
        return;
    }
    const std::optional<Value> value = evaluate(m_typer->expect(line.values[0], Type::Int, phrase("a seed")));
    if (value && value->asInt() < 0) {
        m_typer->fail(CodeError::Kind::Type, phrase("a seed cannot be negative; use 0 or more"),
                      line.values[0].span);
    } else if (value) {
        m_subject.apply(Input::seed(value->asInt()));
    }
}

void ScenarioRunner::roll(const ScenarioLine& line) {
    for (const Syntax& syntax : line.values) {
        const Node node = m_typer->infer(syntax);
        if (node.type != Type::Int && node.type != Type::Bool) {
            m_typer->fail(
                CodeError::Kind::Type,
                phrase("this cannot be a roll; write an int for random, or true or false for chance"),
                syntax.span);
        }
        if (std::optional<Value> value = evaluate(node)) {
            m_subject.apply(Input::roll(std::move(*value)));
        }
    }
}

std::optional<Value> ScenarioRunner::senderOf(const ScenarioLine& line) {
    const bool isBare = line.sender && line.sender->kind == Syntax::Kind::Name;
    if (!line.sender || (isBare && line.sender->name == "nobody")) {
        return Value::nobody();
    }
    return isBare && line.sender->name == "self" ? evaluate(Node{Op::Self, Type::Agent})
                                                 : Value::agent(line.sender->name);
}

/// Wrong events and params are passed on as they are, for the machine to refuse as it would a game's.
void ScenarioRunner::send(const ScenarioLine& line) {
    const Syntax& event = line.subject;
    const int index = m_scope.findEvent(event.name);
    // The machine would refuse it only in a later line, or never.
    if (line.during && index < 0 && !m_definition.openEvents) {
        m_typer->fail(CodeError::Kind::UnknownName,
                      phrase("unknown event {}; declare it in the chart", quote(event.name)), event.nameSpan);
        return;
    }
    Input::Arguments params;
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
    if (std::optional<Value> sender = senderOf(line)) {
        Input input = Input::send(event.name, std::move(params));
        input.sender = std::move(*sender);
        give(line, input);
    }
}

void ScenarioRunner::wait(const ScenarioLine& line) {
    const Syntax& duration = line.values[0];
    const std::optional<Value> value =
        evaluate(m_typer->expect(duration, Type::Int, phrase("a time, such as 2s,")));
    if (value && value->asInt() < 0) {
        m_typer->fail(CodeError::Kind::Type, phrase("time cannot run backwards; wait 0 or more"),
                      duration.span);
    } else if (value) {
        const std::optional<bool> accepted = m_memory.lastAccepted;
        give(line, Input::wait(value->asInt()));
        m_memory.lastAccepted = accepted;
    }
}

void ScenarioRunner::jump(const Syntax& state) {
    if (const Node node = m_typer->infer(state); !m_typer->error()) {
        run(Input::jump(m_definition.states[node.index].id));
    }
}

void ScenarioRunner::restore(const ScenarioLine& line) {
    // A save that cannot be read ends the run, as any line does that cannot be understood.
    Machine trial(m_subject.machine().sharedProgram());
    if (const Result<Machine::Losses> losses = trial.restore(line.subject.name)) {
        run(line.kind == ScenarioLine::Kind::Restore ? Input::restore(line.subject.name)
                                                     : Input::checkpoint(line.subject.name));
    } else {
        m_typer->fail(CodeError::Kind::Syntax, losses.error().message, line.span);
    }
}

void ScenarioRunner::expectTrue(const Syntax& condition) {
    const Node node = m_typer->expect(condition, Type::Bool, phrase("what is expected"));
    if (const std::optional<Value> value = evaluate(node); value && !value->asBool()) {
        fail(phrase("expected {}, but {}", condition.span.of(m_text), describeMachine(node)));
        if (m_listener.amended) {
            m_listener.amended(m_memory.lineNumber,
                               withConditionAmended(m_text, condition, m_subject, m_scope));
        }
    }
}

std::string ScenarioRunner::describeMachine(const Node& about) const {
    const Machine& machine = m_subject.machine();
    std::vector<std::string> states;
    for (const StateIndex leaf : machine.activeLeaves()) {
        states.push_back(m_definition.tree.path(leaf));
    }
    std::set<int> variables;
    collectVariables(about, variables);
    std::vector<std::string> values;
    values.reserve(variables.size());
    for (const int variable : variables) {
        values.push_back(
            m_definition.variables[variable].name + " = " +
            describeValue(m_definition, m_definition.variables[variable], machine.variables()[variable]));
    }
    return values.empty() ? phrase("the machine is in {}", join(states, ", "))
                          : phrase("the machine is in {} with {}", join(states, ", "), join(values, ", "));
}

void ScenarioRunner::expectReply(bool accepted) {
    if (!m_memory.lastAccepted) {
        fail(phrase("expected an event to be {}, but none has been handled; put this after a send, or under "
                    "stepped pacing after a step",
                    accepted ? "accepted" : "refused"));
    } else if (*m_memory.lastAccepted != accepted) {
        fail(accepted ? phrase("expected the event to be accepted, but it was not; {}", describeMachine({}))
                      : phrase("expected the event to be refused, but it was not; {}", describeMachine({})));
        amend(accepted ? "expect refused" : "expect accepted");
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
    const auto found = std::ranges::find_if(m_memory.lastCalls, matches);
    if ((found != m_memory.lastCalls.end()) == wanted) {
        if (wanted && checksArguments) {
            m_memory.expectedCalls.push_back(*found);
        }
        return;
    }
    const std::string made = describeCallsMade(*m_program, m_memory.lastCalls);
    const std::string what =
        checksArguments ? describeCall(*m_program, command.name, *arguments) : command.name;
    if (what.empty()) {
        fail(wanted ? phrase("expected a call, but {}", made) : phrase("expected no call, but {}", made));
    } else {
        fail(wanted ? phrase("expected a call of {}, but {}", what, made)
                    : phrase("expected no call of {}, but {}", what, made));
    }
    wanted ? amendMissingCall(command) : amend(expectationOfCall(*m_program, *found));
}

void ScenarioRunner::amendMissingCall(const Syntax& command) {
    const auto other = std::ranges::find_if(m_memory.lastCalls, [&](const Simulation::Call& call) {
        return call.name == command.name && std::ranges::count(m_memory.expectedCalls, call) == 0;
    });
    if (other != m_memory.lastCalls.end()) {
        return amend(expectationOfCall(*m_program, m_memory.expectedCalls.emplace_back(*other)));
    }
    amend(command.name.empty() ? "expect not called"
                               : "expect not called " + std::string(command.span.of(m_text)));
}

} // namespace statewick::inline analysis

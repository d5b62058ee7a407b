#include "core/world/world_scenario.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/debug/scenario_words.h"
#include "core/expr/suggest.h"
#include "core/runtime/machine/warnings.h"
#include "core/scenario/tasks.h"
#include "core/world/world_text.h"

namespace statewick::inline worlds {
namespace {

using LineKind = ScenarioLine::Kind;

/// Whether `expect accepted` judges it.
bool givesAnEvent(LineKind kind) {
    return kind == LineKind::Send || kind == LineKind::Finish || kind == LineKind::Fail ||
           kind == LineKind::Step;
}

bool isForAnAgent(LineKind kind) {
    return kind == LineKind::Setup || kind == LineKind::Stub || givesAnEvent(kind) || kind >= LineKind::Set;
}

std::string duringLineMessage() {
    return phrase("'during' does not work in a world; put this line in a scenario of the agent's chart");
}

std::string variantLineMessage() {
    return phrase(
        "a world's scenario cannot choose a variant; give the agent its 'variant' in the world's file");
}

bool isForTheClock(LineKind kind) {
    return kind <= LineKind::Chart || kind == LineKind::Seed || kind == LineKind::Wait;
}

/// The agent's host hears no warnings, since it also carries what the world does, on several threads.
std::vector<std::string> warningsAbout(const Input& input, const Machine& machine) {
    const Program& program = machine.program();
    std::vector<std::string> warnings;
    const auto keep = [&warnings](Warning warning) {
        if (warning) {
            warnings.push_back(std::move(*warning));
        }
    };
    if (input.kind == Input::Kind::Set) {
        keep(warningAboutSet(program, program.findVariable(input.name),
                             machine.status() != Status::NotStarted));
    } else if (input.kind == Input::Kind::Stub) {
        keep(warningAboutAnswer(program, program.findHostFunction(input.name), input.value));
    } else if (input.kind == Input::Kind::Fail && taskMeantBy(input, machine)) {
        keep(warningAboutFailure(program, program.findHostFunction(input.name)));
    } else if (const int event = input.kind == Input::Kind::Send ? program.findEvent(input.name) : -1;
               event >= 0) {
        const std::vector<Definition::Field>& params = program.definition().events[event].params;
        for (std::size_t position = 0; position < params.size(); ++position) {
            const auto given =
                std::ranges::find(input.arguments, params[position].name, &Input::Argument::name);
            if (const auto value =
                    given == input.arguments.end() ? std::nullopt : given->value.as(params[position].type)) {
                keep(warningAboutParam(program, event, position, *value));
            }
        }
    }
    return warnings;
}

/// A machine with nothing in it, for the lines that name no agent.
Machine blankMachine() {
    Machine machine(blankProgram());
    machine.start();
    return machine;
}

} // namespace

class WorldScenarioRunner::AgentSubject : public ScenarioSubject {
public:
    AgentSubject(WorldScenarioRunner& runner, int agent) : m_runner(runner), m_agent(agent) {}

    const Machine& machine() const override { return m_runner.m_world.roster()[m_agent].machine; }
    Result<Value> evaluate(const Node& expression) const override {
        return m_runner.m_world.evaluate(m_agent, expression);
    }

    Report apply(const Input& input) override {
        // The agent may be gone afterwards.
        const bool isStepped = machine().program().definition().pacing == Pacing::Stepped;
        const bool isQueued = input.kind == Input::Kind::Send || input.endsATask();
        Report report;
        report.warnings = warningsAbout(input, machine());
        m_runner.tell(input, m_agent);
        World::Report done = m_runner.m_world.apply(m_agent, input);
        if (isStepped && isQueued) {
            report.wasRefusedInput = done.reply == Reply::Refused;
        } else if (done.reply != Reply::Queued) {
            report.accepted = done.reply == Reply::Accepted;
        }
        if (isQueued || input.kind == Input::Kind::Step) {
            m_runner.keep(std::move(done));
        }
        return report;
    }

private:
    WorldScenarioRunner& m_runner;
    int m_agent;
};

class WorldScenarioRunner::ClockSubject : public ScenarioSubject {
public:
    explicit ClockSubject(WorldScenarioRunner& runner) : m_runner(runner) {}

    const Machine& machine() const override { return m_machine; }
    Result<Value> evaluate(const Node& expression) const override {
        return m_machine.evaluate(expression, nullptr);
    }

    Report apply(const Input& input) override {
        m_runner.tell(input);
        if (input.kind == Input::Kind::Seed) {
            m_runner.m_world.seed(input.amount);
        } else {
            m_runner.keep(m_runner.m_world.advance(input.amount));
        }
        return {};
    }

private:
    WorldScenarioRunner& m_runner;
    Machine m_machine = blankMachine();
};

WorldScenarioRunner::WorldScenarioRunner(World& world, std::string file, Listener listener)
    : m_world(world), m_file(std::move(file)), m_listener(std::move(listener)) {}

std::optional<Error> WorldScenarioRunner::runLine(std::string_view text) {
    ++m_lineNumber;
    m_text = text;
    TokenCursor cursor(withoutComment(m_text), CodeKind::Expression);
    const Token first = cursor.peek();
    if ((first.kind == Token::Kind::Word || first.kind == Token::Kind::String) && cursor.peek(1).is(":")) {
        return runAgentLine(first, cursor.peek(1).span.end);
    }
    if (!runWorldCommand(cursor)) {
        return runClockLine();
    }
    const std::optional<CodeError>& error = cursor.error();
    return error ? std::optional(errorAt(error->span.begin, error->message)) : std::nullopt;
}

void WorldScenarioRunner::finish() {
    m_lineNumber = std::max(m_lineNumber, 1);
    m_text.clear();
    ensureStarted();
}

std::optional<Error> WorldScenarioRunner::runAgentLine(const Token& name, std::size_t commandBegin) {
    // Spaces in place of the name keep the columns.
    const std::string command =
        std::string(codePointCount(m_text.substr(0, commandBegin)), ' ') + m_text.substr(commandBegin);
    const Result<ScenarioLine, CodeError> line = parseScenarioLine(command);
    if (line && line->during) {
        return errorAt(commandBegin, duringLineMessage());
    }
    if (line && !isForAnAgent(line->kind)) {
        return errorAt(commandBegin, line->kind == LineKind::Variant
                                         ? variantLineMessage()
                                         : phrase("an agent cannot be told this; write setup, stub, send, "
                                                  "step, finish, fail, set or expect"));
    }
    if (line && line->kind > LineKind::Roll) {
        ensureStarted();
    }
    const int agent = m_world.roster().find(name.text);
    if (agent == noAgent && !m_world.hasEverHad(name.text)) {
        return errorAt(name.span.begin, unknownAgentMessage(name.text));
    }
    if (agent == noAgent) {
        fail(phrase("{} is gone; it has finished, or was destroyed", quote(name.text)));
        if (line && line->kind >= LineKind::Expect) {
            amend("expect gone " + writtenName(name.text));
        }
        return std::nullopt;
    }
    ScenarioRunner::Memory memory;
    memory.lastAccepted = m_lastReply.first == name.text ? m_lastReply.second : std::nullopt;
    for (const AgentCall& made : m_lastCalls) {
        if (made.agent.text() == name.text) {
            memory.lastCalls.push_back(made.call);
        }
    }
    memory.expectedCalls = m_expectedCalls[name.text];
    AgentSubject subject(*this, agent);
    std::optional<Error> error = runOn(subject, command, memory, commandBegin);
    m_expectedCalls[name.text] = std::move(memory.expectedCalls);
    if (line && givesAnEvent(line->kind)) {
        m_lastReply = {name.text, memory.lastAccepted};
    }
    return error;
}

std::optional<Error> WorldScenarioRunner::runClockLine() {
    if (const Result<ScenarioLine, CodeError> line = parseScenarioLine(m_text)) {
        const std::size_t begin = line->span.begin;
        if (line->during) {
            return errorAt(begin, duringLineMessage());
        }
        if (isForAnAgent(line->kind)) {
            return errorAt(begin, phrase("in a world this needs an agent; put its name and a colon first"));
        }
        if (!isForTheClock(line->kind)) {
            return errorAt(begin, line->kind == LineKind::Variant
                                      ? variantLineMessage()
                                      : phrase("a world's scenario cannot have this line; remove it"));
        }
        if (line->kind == LineKind::Seed && m_world.hasStarted()) {
            return errorAt(begin, phrase("the world has already started; move 'seed' up"));
        }
        if (line->kind == LineKind::Wait) {
            ensureStarted();
        }
    }
    ClockSubject subject(*this);
    ScenarioRunner::Memory memory;
    return runOn(subject, m_text, memory);
}

std::optional<Error> WorldScenarioRunner::runOn(ScenarioSubject& subject, std::string_view text,
                                                ScenarioRunner::Memory& memory, std::size_t commandBegin) {
    ScenarioRunner::Listener listener{.failed = m_listener.failed, .warned = m_listener.warned};
    if (m_listener.amended) {
        listener.amended = [&](int number, const std::string& line) {
            const std::string name = m_text.substr(0, commandBegin);
            m_listener.amended(number, name + line.substr(codePointCount(name)));
        };
    }
    ScenarioRunner runner(subject, m_file, std::move(listener));
    memory.lineNumber = m_lineNumber - 1;
    runner.memory() = std::move(memory);
    std::optional<Error> error = runner.runLine(text);
    memory = std::move(runner.memory());
    m_hasFailed = m_hasFailed || runner.hasFailed();
    return error;
}

bool WorldScenarioRunner::runWorldCommand(TokenCursor& cursor) {
    const bool expectsGone = cursor.peek().is("expect") && cursor.peek(1).is("gone");
    const std::string word = cursor.peek().kind == Token::Kind::Word ? cursor.peek().text : std::string();
    if (!expectsGone && word != "spawn" && word != "destroy" && word != "list" && word != "grid") {
        return false;
    }
    ensureStarted();
    cursor.take();
    if (word == "spawn") {
        spawn(cursor);
    } else if (word == "list" || word == "grid") {
        cursor.expectEnd();
        if (!cursor.error() && m_listener.printed) {
            m_listener.printed(word == "list" ? listAgents(m_world) : drawGrid(m_world));
        }
    } else {
        if (expectsGone) {
            cursor.take();
        }
        destroyOrExpectGone(cursor, expectsGone);
    }
    return true;
}

void WorldScenarioRunner::destroyOrExpectGone(TokenCursor& cursor, bool expectsGone) {
    const Syntax name = cursor.takeName(Syntax::Kind::Name, {}, phrase("the name of an agent"));
    cursor.expectEnd();
    if (!cursor.error() && !m_world.hasEverHad(name.name)) {
        cursor.fail(unknownAgentMessage(name.name), name.span);
    }
    if (cursor.error()) {
        return;
    }
    const int agent = m_world.roster().find(name.name);
    if (expectsGone && agent != noAgent) {
        fail(phrase("expected {} to be gone, but it is still there", quote(name.name)));
        const Machine& machine = m_world.roster()[agent].machine;
        amend(writtenName(name.name) + ": expect " +
              join(factsOf(machine, true, machine.variables()), " && "));
    } else if (!expectsGone && agent == noAgent) {
        fail(phrase("{} is gone; it has finished, or was destroyed", quote(name.name)));
    } else if (!expectsGone) {
        tell(Input::destroy(name.name));
        keep(m_world.destroy(agent));
    }
}

void WorldScenarioRunner::spawn(TokenCursor& cursor) {
    const WorldPlan& plan = m_world.roster().plan();
    const Syntax kind = cursor.takeName(Syntax::Kind::Name, {}, phrase("the name of a template"));
    cursor.expect("as");
    const Syntax name = cursor.takeName(Syntax::Kind::Name, {}, phrase("a name for the agent"));
    const Syntax variant = cursor.accept("variant")
                               ? cursor.takeName(Syntax::Kind::Name, {}, phrase("the name of a variant"))
                               : Syntax();
    cursor.expectEnd();
    if (cursor.error()) {
        return;
    }
    if (plan.findTemplate(kind.name) < 0) {
        cursor.fail(plan.unknownTemplateMessage(kind.name), kind.span);
    } else if (trimmed(name.name).empty()) {
        cursor.fail(phrase("an agent needs a name; give it one"), name.span);
    } else if (m_world.roster().find(name.name) != noAgent) {
        cursor.fail(phrase("another agent is called {} too; rename one", quote(name.name)), name.span);
    } else if (const auto found = plan.templates[plan.findTemplate(kind.name)].program->variant(variant.name);
               !found && !variant.name.empty()) {
        cursor.fail(found.error().message, variant.span);
    } else {
        tell(Input::spawn(kind.name, name.name, variant.name));
        keep(m_world.spawn(plan.findTemplate(kind.name), name.name, variant.name));
    }
}

void WorldScenarioRunner::ensureStarted() {
    if (!m_world.hasStarted()) {
        tell(Input::start());
        keep(m_world.start());
    }
}

void WorldScenarioRunner::tell(Input input, int agent) const {
    if (m_listener.applying) {
        input.agent = agent == noAgent ? input.agent : std::string(m_world.roster().nameOf(agent).text());
        m_listener.applying(std::move(input));
    }
}

void WorldScenarioRunner::keep(World::Report report) {
    if (m_listener.stepped) {
        m_listener.stepped(report.faults);
    }
    for (const std::string& fault : report.faults) {
        fail(phrase("fault: {}", fault));
    }
    m_lastCalls = std::move(report.calls);
    m_expectedCalls.clear();
}

void WorldScenarioRunner::amend(const std::string& instruction) {
    if (m_listener.amended) {
        const std::string_view own = trimmed(withoutComment(m_text));
        const auto begin = static_cast<std::size_t>(own.data() - m_text.data());
        m_listener.amended(m_lineNumber, Span{begin, begin + own.size()}.replacedIn(m_text, instruction));
    }
}

void WorldScenarioRunner::fail(std::string message) {
    m_hasFailed = true;
    if (m_listener.failed) {
        m_listener.failed(
            errorAt(std::min(m_text.find_first_not_of(" \t"), m_text.size()), std::move(message)));
    }
}

Error WorldScenarioRunner::errorAt(std::size_t offset, std::string message) const {
    return {std::move(message), {m_lineNumber, positionAt(m_text, offset).column}, m_file};
}

std::string WorldScenarioRunner::unknownAgentMessage(const std::string& name) const {
    const Roster& roster = m_world.roster();
    Suggestion suggestion(name);
    for (int agent = 0; agent < roster.size(); ++agent) {
        suggestion.consider(roster.nameOf(agent).text());
    }
    return phrase("unknown agent {}; {}", quote(name),
                  suggestion.advice(phrase("add it to the world, or spawn it")));
}

} // namespace statewick::inline worlds

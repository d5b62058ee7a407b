#include "core/scenario/simulation.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/runtime/saving/saved_machine.h"
#include "core/scenario/carrying_over.h"
#include "core/scenario/tasks.h"
#include "core/scenario/wording.h"

namespace statewick::inline analysis {
namespace {

constexpr std::size_t faultsInABriefReport = 100;

/// The host of a simulation's machine where nothing is really happening.
class PeekingHost : public Host {
public:
    PeekingHost(Stubs& stubs, ChartStandIn* standIn) : m_stubs(stubs), m_standIn(standIn) {}

    std::optional<Value> query(int function, std::span<const Value> arguments) override {
        const std::optional<Value> answer = m_standIn ? m_standIn->peekAnswer(function) : std::nullopt;
        return answer ? answer : m_stubs.query(function, arguments);
    }
    std::string translate(std::string_view text) override { return m_stubs.translate(text); }
    std::optional<Value> self() override { return m_stubs.self(); }

private:
    Stubs& m_stubs;
    ChartStandIn* m_standIn;
};

} // namespace

Simulation::Simulation(std::shared_ptr<const Program> program, LogRecorder::Sink sink)
    : m_machine(std::move(program), this), m_tracker(m_machine.program().definition()) {
    // A scenario or a watch may ask for the `elapsed` of any state.
    m_tracker.timesEveryState = true;
    m_machine.setObserver(&m_tracker);
    if (sink) {
        m_recorder.emplace(m_machine, std::move(sink));
        m_recorder->notesSenders = true;
    }
    setQuiet(false);
}

void Simulation::useStandIn(const std::shared_ptr<const StandInPlan>& plan) {
    m_standIn = std::make_unique<ChartStandIn>(
        plan, std::make_shared<const Joint>(jointOf(*plan, m_machine.program())), m_machine);
    m_standIn->otherAnswers = &m_stubs;
    m_standIn->onFault = [this](const Fault& fault) { report(fault); };
    m_standIn->onInput = [this](const std::string& variable) {
        if (LogRecorder* log = runningLog()) {
            log->beginTitledRow(phrase("set {}", variable));
        }
    };
}

bool Simulation::needsStub(int query) const {
    return !m_standIn || !m_standIn->joint().ofChart.hasPartner(query);
}

void Simulation::setQuiet(bool isQuiet) {
    m_log = m_recorder && !isQuiet ? &*m_recorder : nullptr;
    m_tracker.setLog(m_log);
}

void Simulation::take(Machine machine) {
    if (&machine.program().base() != &m_machine.program().base()) {
        m_tracker.coverage = Coverage(machine.program().definition());
        m_tracker.guards = {};
    }
    const bool isOtherProgram = machine.sharedProgram() != m_machine.sharedProgram();
    m_machine = std::move(machine);
    m_machine.setHost(this);
    m_machine.setObserver(&m_tracker);
    if (m_standIn && isOtherProgram) {
        m_standIn->rejoin();
    }
}

Simulation::Snapshot Simulation::snapshot() const {
    return {m_machine,
            m_stubs,
            m_rolls,
            m_tracker.taken,
            m_setUp,
            m_waiting,
            playsARecording() ? std::optional(m_tracker.guards) : std::nullopt,
            m_standIn ? std::optional(m_standIn->snapshot()) : std::nullopt};
}

void Simulation::returnTo(const Snapshot& snapshot) {
    take(snapshot.machine);
    m_stubs = snapshot.stubs;
    m_rolls = snapshot.rolls;
    m_tracker.taken = snapshot.taken;
    m_setUp = snapshot.setUp;
    m_waiting = snapshot.waiting;
    m_tracker.guards = snapshot.guards.value_or(PolledGuards());
    m_tracker.polled = snapshot.guards ? &m_machine : nullptr;
    setOwnName(m_stubs.ownName);
    if (m_standIn && snapshot.standIn) {
        m_standIn->returnTo(*snapshot.standIn);
    }
}

void Simulation::setOwnName(std::optional<Value> name) {
    if (m_recorder) {
        m_recorder->ownName = name;
    }
    m_stubs.ownName = std::move(name);
}

std::vector<Input> Simulation::stubsAndRolls() const {
    std::vector<Input> inputs = m_stubs.asInputs(definition());
    if (m_stubs.ownName) {
        inputs.push_back(Input::self(std::string(m_stubs.ownName->text())));
    }
    for (const auto& [text, translation] : m_stubs.translations) {
        inputs.push_back(Input::translate(text, translation));
    }
    std::ranges::transform(m_rolls, std::back_inserter(inputs), Input::roll);
    return inputs;
}

Result<Value> Simulation::evaluate(const Node& expression) const {
    PeekingHost host(m_stubs, m_standIn.get());
    return m_machine.evaluate(expression, &host);
}

std::vector<int> Simulation::preview(Event event, std::span<const Value> params, Observer* observer) const {
    PeekingHost host(m_stubs, m_standIn.get());
    return m_machine.preview(event, params, &host, observer);
}

Simulation::Report Simulation::apply(const Input& input) {
    if (onInput) {
        onInput(input);
    }
    m_tracker.beginCall();
    setHooks(m_waiting.awaitsAHook() ? Hooks::All : Hooks::MayLeave);
    if (input.during.empty()) {
        perform(input);
        if (m_standIn && m_machine.status() != Status::NotStarted) {
            m_standIn->settle();
        }
    } else if (std::optional<std::string> refusal = m_waiting.add(input, m_machine.program())) {
        report({Fault::Kind::RefusedInput, std::move(*refusal)});
    }
    if (m_log) {
        m_log->finish();
    }
    if (m_judge && input.mayStep() && m_machine.status() != Status::NotStarted) {
        m_report.brokenRules = m_judge->judgeCall();
    }
    if (m_faultsLeftOut > 0) {
        m_report.faults.push_back(phrase("more faults: {}", std::exchange(m_faultsLeftOut, 0)));
    }
    return std::exchange(m_report, {});
}

void Simulation::perform(const Input& input) {
    switch (input.kind) {
    case Input::Kind::Start:
        return m_standIn ? m_standIn->start() : static_cast<void>(m_machine.start());
    case Input::Kind::Send:
        return deliver(input);
    case Input::Kind::Step:
        return keepReply(m_machine.step());
    case Input::Kind::Wait:
        return wait(input.amount);
    case Input::Kind::Set:
        if (LogRecorder* log = runningLog()) {
            log->beginTitledRow(phrase("set {}", input.name));
        }
        if (set(input) && m_machine.status() == Status::NotStarted) {
            m_setUp.insert(input.name);
        }
        return;
    case Input::Kind::Stub:
        return stub(input);
    case Input::Kind::Seed:
        return m_machine.seed(static_cast<std::uint64_t>(input.amount));
    case Input::Kind::Roll:
        return m_rolls.push_back(input.value);
    case Input::Kind::Jump:
        return jump(input.name);
    case Input::Kind::Restore:
        return restore(input.value.text());
    case Input::Kind::Edit:
        return edit(input.program);
    case Input::Kind::Failure:
        if (m_log) {
            m_log->beginTitledRow(input.name);
            m_log->note({LogRow::Detail::Kind::Fault, std::string(input.value.text())});
        }
        return;
    case Input::Kind::Variant:
        return chooseVariant(input.name);
    case Input::Kind::Finish:
    case Input::Kind::Fail:
        return finishTask(input);
    case Input::Kind::Checkpoint:
        return standAt(input.value.text());
    case Input::Kind::Reset:
        if (m_log) {
            m_log->beginTitledRow(phrase("reset"));
        }
        m_tracker.taken.clear();
        m_machine.reset();
        return;
    case Input::Kind::Self:
        return setOwnName(Value::agent(input.name));
    case Input::Kind::Translate:
        m_stubs.translations[input.name] = input.value.text();
        return;
    case Input::Kind::Veto:
        return report({Fault::Kind::RefusedInput, phrase("only a leave hook can veto")});
    case Input::Kind::Fault:
        if (m_log) {
            m_log->beginTitledRow(phrase("in the game"));
        }
        return report({Fault::Kind::RefusedInput, input.name});
    case Input::Kind::Spawn:
    case Input::Kind::Destroy:
        return report({Fault::Kind::RefusedInput, phrase("only a world has agents; run this in one")});
    }
}

void Simulation::wait(std::int64_t milliseconds) {
    // The machine refuses what is wrong.
    if (m_standIn && m_machine.status() != Status::NotStarted && milliseconds > 0 &&
        milliseconds <= endOfTime - m_machine.now()) {
        m_standIn->advance(milliseconds);
    } else {
        m_machine.advance(milliseconds);
    }
}

void Simulation::chooseVariant(const std::string& name) {
    const Program& base = m_machine.program().base();
    const Result<std::shared_ptr<const Program>> program =
        name.empty() ? base.shared_from_this() : base.variant(name);
    if (!program || m_machine.status() != Status::NotStarted) {
        return report({Fault::Kind::RefusedInput,
                       program ? phrase("the machine has already started") : program.error().message});
    }
    // What was set up or seeded before still holds.
    Result<SavedMachine> earlier = m_machine.capture();
    std::erase_if(earlier->variables,
                  [this](const SavedMachine::Field& variable) { return !m_setUp.contains(variable.name); });
    take(Machine(*program));
    static_cast<void>(m_machine.restore(*earlier));
}

bool Simulation::namesATask(const Input& input) {
    const int function = m_machine.program().findHostFunction(input.name);
    const bool isTask = function >= 0 && definition().host[function].isTask;
    if (!isTask) {
        report({Fault::Kind::RefusedInput, phrase("{} is not a task; name one", quote(input.name))});
    }
    return isTask;
}

void Simulation::finishTask(const Input& input) {
    if (!namesATask(input)) {
        return;
    }
    const Result<TaskId, std::string> task = taskMeantBy(input, m_machine);
    if (task) {
        keepReply(m_machine.finishTask(*task, input.kind == Input::Kind::Finish));
        return;
    }
    m_report.wasRefusedInput = definition().pacing == Pacing::Stepped;
    keepReply(m_report.wasRefusedInput ? Reply::Queued : Reply::Refused);
    if (m_log) {
        m_log->noteIdleTask(input, task.error());
    }
}

void Simulation::keepReply(Reply reply) {
    if (reply != Reply::Queued) {
        m_report.accepted = reply == Reply::Accepted;
    }
}

void Simulation::deliver(const Input& input) {
    if (m_machine.status() > Status::Running && m_log) {
        m_log->beginTitledRow(input.name);
        m_log->note({LogRow::Detail::Kind::Refusal, phrase("ignored: the machine has ended")});
    }
    const Reply reply = m_machine.send(input.name, input.namedArguments(), input.sender);
    m_report.wasRefusedInput = definition().pacing == Pacing::Stepped && reply == Reply::Refused;
    keepReply(m_report.wasRefusedInput ? Reply::Queued : reply);
}

bool Simulation::set(const Input& input) {
    if (m_judge) {
        m_judge->noteSet();
    }
    return m_machine.set(input.name, input.value);
}

bool Simulation::actInside(std::string_view callback) {
    bool isVetoed = false;
    for (const Input& input : m_waiting.takeFor(callback)) {
        if (input.kind == Input::Kind::Veto) {
            isVetoed = true;
        } else {
            actAsTheGame(input);
        }
    }
    return isVetoed;
}

bool Simulation::actInHook(std::string_view kind, StateIndex state) {
    return actInside(callbackName(kind, definition().tree.path(state)));
}

void Simulation::actInListener(std::string_view kind, std::string_view subject) {
    if (!m_waiting.all().empty()) {
        actInside(callbackName(kind, subject));
    }
}

bool Simulation::leaving(const StateChange& change) {
    const bool isVetoed = actInHook("leave", change.state);
    if (isVetoed && m_log) {
        m_log->expectVetoOfGame();
    }
    return !isVetoed;
}

void Simulation::actAsTheGame(const Input& input) {
    if (m_log && (input.kind != Input::Kind::Stub || !playsARecording())) {
        m_log->note({LogRow::Detail::Kind::Call, describeActOfGame(input, m_machine.program())});
    }
    if (input.kind == Input::Kind::Send) {
        m_machine.send(input.name, input.namedArguments(), input.sender);
    } else if (input.kind == Input::Kind::Set) {
        set(input);
    } else if (input.kind == Input::Kind::Stub) {
        takeStub(input);
    } else if (input.kind == Input::Kind::Step) {
        m_machine.step();
    } else if (input.kind == Input::Kind::Wait) {
        m_machine.advance(input.amount);
    } else if (const Result<TaskId, std::string> task = taskMeantBy(input, m_machine)) {
        m_machine.finishTask(*task, input.kind == Input::Kind::Finish);
    } else if (namesATask(input) && m_log) {
        m_log->note({LogRow::Detail::Kind::Refusal, phrase("ignored: {}", task.error())});
    }
}

bool Simulation::takeStub(const Input& input) {
    const bool isTaken = m_stubs.take(input, m_machine.program());
    if (!isTaken) {
        report({Fault::Kind::RefusedInput, phrase("no host query {} answers with {}", quote(input.name),
                                                  withArticle(input.value.type()))});
    }
    return isTaken;
}

void Simulation::stub(const Input& input) {
    if (LogRecorder* log = runningLog(); takeStub(input) && log && !playsARecording()) {
        const Definition::Field& result =
            *definition().host[m_machine.program().findHostFunction(input.name)].result;
        const std::string question =
            input.arguments.empty() ? input.name
                                    : describeCall(m_machine.program(), input.name, input.argumentValues());
        log->beginTitledRow(phrase("stub {}", input.name));
        log->note({LogRow::Detail::Kind::Change,
                   phrase("{} now answers {}", question, describeValue(definition(), result, input.value))});
    }
}

void Simulation::jump(const std::string& stateId) {
    const std::vector<Definition::State>& states = definition().states;
    const auto found = std::ranges::find(states.begin() + 1, states.end(), stateId, &Definition::State::id);
    const auto state = static_cast<StateIndex>(found - states.begin());
    if (m_log && found != states.end()) {
        m_log->beginRowWithStates(phrase("jump to {}", definition().tree.shortestReference(state)));
    }
    m_tracker.taken.clear();
    m_machine.jumpTo(state);
}

void Simulation::restore(std::string_view save) {
    if (m_log) {
        m_log->beginRowWithStates(phrase("restore"));
    }
    m_tracker.taken.clear();
    if (const Result<Machine::Losses> losses = m_machine.restore(save); !losses) {
        report({Fault::Kind::RefusedInput, losses.error().message});
    }
}

void Simulation::standAt(std::string_view save) {
    if (m_log) {
        m_log->beginRowWithStates(phrase("checkpoint"));
    }
    m_tracker.taken.clear();
    m_tracker.guards = {};
    m_tracker.polled = &m_machine;
    m_waiting = {};
    m_rolls.clear();
    const Result<SavedMachine> saved = readSave(save);
    if (const Result<Machine::Losses> losses = saved ? m_machine.standAt(*saved) : saved.error(); !losses) {
        report({Fault::Kind::RefusedInput, losses.error().message});
    }
}

void Simulation::edit(const std::shared_ptr<const Program>& program) {
    const Machine older = m_machine;
    take(Machine(inVariantIfAny(program, older.program().variantName())));
    m_tracker.taken.clear();
    if (const std::optional<Error> failure = carryOver(m_machine, older, m_stubs, m_log)) {
        report({Fault::Kind::RefusedInput, failure->message});
    }
}

std::optional<Value> Simulation::query(int function, std::span<const Value> arguments) {
    actInside(definition().host[function].name);
    return needsStub(function) ? m_stubs.query(function, arguments) : m_standIn->answer(function);
}

void Simulation::command(int function, std::span<const Value> arguments) {
    if (m_reporting.hasCalls) {
        m_report.calls.push_back({definition().host[function].name, {arguments.begin(), arguments.end()}});
    }
    if (m_log) {
        m_log->noteCommand(function, arguments);
    }
    if (m_standIn) {
        m_standIn->hearCommand(function, arguments);
    }
    actInside(definition().host[function].name);
}

void Simulation::startTask(TaskId task, int function, std::span<const Value> arguments) {
    if (m_reporting.hasCalls) {
        m_report.calls.push_back({definition().host[function].name, {arguments.begin(), arguments.end()}});
    }
    if (m_log) {
        m_log->noteTaskStart(function, arguments);
    }
    if (m_standIn) {
        m_standIn->hearTask(task, function, arguments);
    }
    actInside(definition().host[function].name);
}

void Simulation::cancelTask(TaskId task, int function) {
    if (m_reporting.hasCalls) {
        m_report.calls.push_back({"@cancel", {definition().host[function].name}});
    }
    if (m_log) {
        m_log->noteTaskCancelled(definition().host[function].name);
    }
    if (m_standIn) {
        m_standIn->hearCancel(task);
    }
    actInListener("cancel", definition().host[function].name);
}

void Simulation::message(int event, const Value& recipient, std::span<const Value> params) {
    if (m_reporting.hasCalls) {
        Call call{"@send", {definition().events[event].name, recipient}};
        call.arguments.insert(call.arguments.end(), params.begin(), params.end());
        m_report.calls.push_back(std::move(call));
    }
    if (m_log) {
        m_log->noteMessage(event, recipient, params);
    }
    actInListener("message");
}

void Simulation::log(const Value& value) {
    if (m_log) {
        m_log->noteLog(value);
    }
    actInListener("log");
}

void Simulation::fault(const Fault& fault) {
    report(fault);
    if (fault.kind != Fault::Kind::RefusedInput) {
        actInListener("fault");
    }
}

void Simulation::report(const Fault& fault) {
    if (m_reporting.hasAllFaults || m_report.faults.size() < faultsInABriefReport) {
        m_report.faults.push_back(fault.message);
    } else {
        ++m_faultsLeftOut;
    }
    if (m_log) {
        m_log->noteFault(fault);
    }
}

std::optional<Value> Simulation::takeRoll(Type type) {
    if (m_rolls.empty()) {
        return std::nullopt;
    }
    const Value next = m_rolls.front();
    m_rolls.pop_front();
    if (next.type() != type) {
        report({Fault::Kind::Code, phrase("the roll {} was not used, because this draw needs {}",
                                          toLiteral(next), withArticle(type))});
        return std::nullopt;
    }
    return next;
}

std::optional<std::int32_t> Simulation::random(std::int32_t /*low*/, std::int32_t /*high*/) {
    const std::optional<Value> roll = takeRoll(Type::Int);
    return roll ? std::optional(roll->asInt()) : std::nullopt;
}

std::optional<bool> Simulation::chance(double /*probability*/) {
    const std::optional<Value> roll = takeRoll(Type::Bool);
    return roll ? std::optional(roll->asBool()) : std::nullopt;
}

} // namespace statewick::inline analysis

#include "core/runtime/machine/machine.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/runtime/machine/frame_player.h"
#include "core/runtime/machine/hot_path.h"
#include "core/runtime/machine/params.h"
#include "core/runtime/machine/scheduler.h"
#include "core/runtime/machine/selector.h"
#include "core/runtime/machine/simple_moves.h"
#include "core/runtime/machine/warnings.h"

#include <algorithm>

namespace statewick {
namespace {

std::string notStartedMessage() {
    return phrase("the machine has not started; call start first");
}

bool paramsMatch(std::span<const Value> params, const Definition::Event& event) {
    if (params.empty()) {
        return event.params.empty();
    }
    return std::ranges::equal(params, event.params, {}, &Value::type, &Definition::Field::type);
}

Result<Value> valueIn(const Program& program, MachineState& state, const Node& expression, Host* host) {
    const StepContext context(program, state, host, nullptr);
    Evaluator evaluator(context);
    Value value = evaluator.value(expression);
    if (evaluator.failed()) {
        return Error{evaluator.takeFailure()};
    }
    return value;
}

/// Keeps hooks, faults and rolls from the game, for nothing is really happening.
class QueriesOnly : public Host {
public:
    explicit QueriesOnly(Host* game) : Host(Hooks::None), m_game(game) {}

    std::optional<Value> query(int function, std::span<const Value> arguments) override {
        return m_game ? m_game->peek(function, arguments) : std::nullopt;
    }
    std::string translate(std::string_view text) override {
        return m_game ? m_game->translate(text) : std::string();
    }
    std::optional<Value> self() override { return m_game ? m_game->self() : std::nullopt; }

private:
    Host* m_game;
};

/// The game, as a FramePlayer calls it.
struct ThroughTheHost {
    static constexpr bool isRecorded = false;
    const Machine& machine;

    void command(int function, std::span<const Value> arguments) const {
        if (machine.host()) {
            machine.host()->command(function, arguments);
        }
    }
    Value query(int function, std::span<const Value> arguments) const {
        std::optional<Value> answer =
            machine.host() ? machine.host()->query(function, arguments) : std::nullopt;
        const Definition::Field& result = *machine.program().definition().host[function].result;
        return answer ? std::move(*answer) : result.value.value_or(Value::zero(result.type));
    }
    bool hasHooks() const { return machine.host() && machine.host()->hooks() == Host::Hooks::All; }
};

} // namespace

Machine::Machine(std::shared_ptr<const Program> program, Host* host)
    : m_state(*program), m_program(std::move(program)), m_host(host) {}

template <class Begin>
void Machine::call(Begin begin) {
    const StepContext context(*m_program, m_state, m_host, m_observer);
    Scheduler scheduler(context);
    begin(scheduler);
    scheduler.run();
}

template <class Begin>
Reply Machine::callForReply(Begin begin) {
    bool accepted = false;
    call([&](Scheduler& scheduler) { accepted = begin(scheduler); });
    return accepted ? Reply::Accepted : Reply::Refused;
}

template <class Tell>
void Machine::tellHost(Tell tell) {
    if (m_host && (mustQueueCalls() || status() != Status::Running)) {
        tell();
    } else if (m_host) {
        call([&tell](Scheduler& scheduler) {
            scheduler.beginCall();
            tell();
        });
    }
}

void Machine::warn(const std::optional<std::string>& message) {
    if (message) {
        tellHost([&] { m_host->warning(*message); });
    }
}

STATEWICK_OUT_OF_LINE bool Machine::refuse(std::string message) {
    const Fault fault{Fault::Kind::RefusedInput, std::move(message)};
    tellHost([&] { m_host->fault(fault); });
    return false;
}

bool Machine::mayStartWith(std::span<const NamedValue> setup) {
    if (status() != Status::NotStarted) {
        return refuse(phrase("the machine has already started"));
    }
    return std::ranges::all_of(
        setup, [this](const NamedValue& each) { return checkWrite(each.name, each.value).has_value(); });
}

bool Machine::start(std::span<const NamedValue> setup) {
    if (!mayStartWith(setup)) {
        return false;
    }
    for (const NamedValue& each : setup) {
        set(each.name, each.value);
    }
    // A listener for warnings may have started it.
    if (status() == Status::NotStarted) {
        call([](Scheduler& scheduler) { scheduler.start(); });
    }
    return true;
}

/// `event` is -1 if `name` is not declared.
bool Machine::mayTakeEvent(std::string_view name, int event) {
    const Definition& definition = m_program->definition();
    if (status() != Status::Running) {
        return status() == Status::NotStarted && refuse(notStartedMessage());
    }
    if (event >= 0) {
        return !definition.events[event].isPrivate ||
               refuse(phrase("the event {} is private; only the chart may send it", quote(name)));
    }
    if (isBuiltInEvent(name)) {
        return refuse(phrase("the event {} is built in; only the machine makes it", quote(name)));
    }
    return (definition.openEvents && !name.empty()) ||
           refuse(phrase("unknown event {}; declare it in the chart", quote(name)));
}

Reply Machine::send(std::string_view name, std::span<const NamedValue> params, const Value& sender) {
    const int event = m_program->findEvent(name);
    if (event >= 0 && params.empty() && m_program->definition().events[event].params.empty()) {
        return send(event, {}, sender);
    }
    if (!mayTakeEvent(name, event)) {
        return Reply::Refused;
    }
    const StepContext scratch(*m_program, m_state, nullptr, nullptr);
    std::vector<Value>& arranged = scratch.workspace.given;
    arranged.clear();
    const std::optional<std::string> complaint =
        event < 0 ? arrangeParams({std::string(name)}, params, arranged)
                  : arrangeParams(m_program->definition().events[event], params, arranged);
    if (complaint) {
        refuse(*complaint);
        return Reply::Refused;
    }
    if (event < 0) {
        arranged.emplace_back(std::string(name));
        return post({Event::Kind::Undeclared}, arranged, sender);
    }
    return postRestricted(event, arranged, sender);
}

STATEWICK_HOT_PATH Reply Machine::send(int event, std::span<const Value> params, const Value& sender) {
    const std::vector<Definition::Event>& events = m_program->definition().events;
    const bool isDeclared = event >= 0 && std::cmp_less(event, events.size());
    if (isDeclared && status() == Status::Running && !events[event].isPrivate &&
        paramsMatch(params, events[event])) [[likely]] {
        if (!params.empty() && m_program->features().restrictedParams) [[unlikely]] {
            return postRestricted(event, params, sender);
        }
        return post({Event::Kind::Declared, event}, params, sender);
    }
    explainRefusal(event);
    return Reply::Refused;
}

STATEWICK_OUT_OF_LINE void Machine::explainRefusal(int event) {
    const std::vector<Definition::Event>& events = m_program->definition().events;
    if (event < 0 || std::cmp_greater_equal(event, events.size())) {
        refuse(phrase("unknown event number {}", event));
    } else if (mayTakeEvent(events[event].name, event)) {
        refuse(phrase("the params of {} are not the declared ones, in order", quote(events[event].name)));
    }
}

Reply Machine::post(Event event, std::span<const Value> params, const Value& sender) {
    if (sender.type() != Type::Agent || mustQueueCalls() ||
        m_program->definition().pacing == Pacing::Stepped) {
        return enqueue(event, params, sender);
    }
    const bool isWatched = m_observer || (m_host && m_host->hooks() != Host::Hooks::None);
    const Program::Column* column = m_program->features().simpleMoves && !isWatched && params.empty()
                                        ? m_program->column(event)
                                        : nullptr;
    const std::optional<std::size_t> moves = column ? takeSimpleMoves(*column, m_state) : std::nullopt;
    if (!moves) {
        return deliver(event, params, sender);
    }
    endQuiet();
    m_state.event = event;
    m_state.sender = sender;
    return *moves > 0 ? Reply::Accepted : Reply::Refused;
}

STATEWICK_HOT_PATH STATEWICK_OUT_OF_LINE Reply Machine::deliver(Event event, std::span<const Value> params,
                                                                const Value& sender) {
    return callForReply([&](Scheduler& scheduler) { return scheduler.deliver(event, sender, params); });
}

STATEWICK_OUT_OF_LINE Reply Machine::postRestricted(int event, std::span<const Value> params,
                                                    const Value& sender) {
    if (!m_program->features().restrictedParams) {
        return post({Event::Kind::Declared, event}, params, sender);
    }
    if (std::optional<std::string> complaint = findForeignEnumValue(m_program->definition(), event, params)) {
        refuse(std::move(*complaint));
        return Reply::Refused;
    }
    const Reply reply = post({Event::Kind::Declared, event}, params, sender);
    for (std::size_t position = 0; position < params.size() && hasListenerForWarnings(); ++position) {
        warn(warningAboutParam(*m_program, event, position, params[position]));
    }
    return reply;
}

STATEWICK_OUT_OF_LINE Reply Machine::enqueue(Event event, std::span<const Value> params,
                                             const Value& sender) {
    if (sender.type() != Type::Agent) {
        refuse(phrase("the sender of an event must be an agent"));
        return Reply::Refused;
    }
    endQuiet();
    m_state.pending.edit().queue.append({event, sender}, params);
    return Reply::Queued;
}

STATEWICK_OUT_OF_LINE void Machine::defer(Pending::Call call) {
    endQuiet();
    m_state.pending.edit().deferredCalls.edit().push_back(call);
}

Reply Machine::step() {
    if (mustQueueCalls()) {
        defer({true, 0});
        return Reply::Queued;
    }
    return callForReply([](Scheduler& scheduler) { return scheduler.step(); });
}

bool Machine::mayAdvance(std::int64_t milliseconds) {
    const bool isRight =
        status() != Status::NotStarted && milliseconds >= 0 && milliseconds <= endOfTime - now();
    if (!isRight) {
        explainRefusedAdvance(milliseconds);
    }
    return isRight;
}

STATEWICK_OUT_OF_LINE void Machine::explainRefusedAdvance(std::int64_t milliseconds) {
    refuse(status() == Status::NotStarted ? notStartedMessage()
                                          : phrase("time cannot advance by {} ms", milliseconds));
}

STATEWICK_HOT_PATH void Machine::advance(std::int64_t milliseconds) {
    const FramePlayer player(*this);
    if (!player.isQuietFor(milliseconds)) {
        return advanceBySteps(milliseconds);
    }
    FrameLog log(static_cast<std::int32_t>(milliseconds));
    if (!player.play(ThroughTheHost{*this}, log)) {
        player.handOver(log);
    }
}

STATEWICK_HOT_PATH STATEWICK_OUT_OF_LINE void Machine::advanceBySteps(std::int64_t milliseconds) {
    if (!mayAdvance(milliseconds)) {
        return;
    }
    if (mustQueueCalls()) {
        defer({false, milliseconds});
    } else {
        call([milliseconds](Scheduler& scheduler) { scheduler.advance(milliseconds); });
    }
}

STATEWICK_HOT_PATH void Machine::advanceOnSharedClock(std::int64_t milliseconds,
                                                      std::optional<std::int32_t> tickLength) {
    if (mustQueueCalls()) {
        refuse(phrase("the shared clock cannot move during a call"));
    } else if (mayAdvance(milliseconds)) {
        call([&](Scheduler& scheduler) { scheduler.advanceOnSharedClock(milliseconds, tickLength); });
    }
}

void Machine::arriveAfter(std::int64_t milliseconds, std::int32_t frame) {
    if (mustQueueCalls()) {
        refuse(phrase("the shared clock cannot move during a call"));
    } else if (mayAdvance(milliseconds)) {
        call([&](Scheduler& scheduler) { scheduler.arriveAfter(milliseconds, frame); });
    }
}

std::optional<std::pair<int, Value>> Machine::checkWrite(std::string_view variable, const Value& value) {
    const int index = m_program->findVariable(variable);
    if (index < 0) {
        refuse(phrase("unknown variable {}", quote(variable)));
        return std::nullopt;
    }
    const Definition::Field& field = m_program->definition().variables[index];
    const Type type = field.type;
    std::optional<Value> converted = value.as(type);
    if (!converted) {
        refuse(phrase("the variable {} is {}, not {}", quote(variable), withArticle(type),
                      withArticle(value.type())));
        return std::nullopt;
    }
    if (!m_program->definition().admits(field, *converted)) {
        refuse(phrase("the variable {} was given {}; give it one of {}", quote(variable), quote(value.text()),
                      m_program->definition().enums[field.enumeration].listOfValues()));
        return std::nullopt;
    }
    return std::pair(index, std::move(*converted));
}

bool Machine::set(std::string_view variable, const Value& value) {
    const std::optional<std::pair<int, Value>> write = checkWrite(variable, value);
    endQuiet();
    if (write && m_state.progress.isInCall) {
        m_state.pending.edit().deferredWrites.push_back(*write);
    } else if (write) {
        StepContext(*m_program, m_state, m_host, m_observer).write(write->first, write->second);
    }
    if (write && hasListenerForWarnings()) {
        warn(warningAboutSet(*m_program, write->first, status() != Status::NotStarted));
    }
    return write.has_value();
}

Reply Machine::finishTask(TaskId task, bool succeeded) {
    const std::vector<Ongoing::Task>& running = ongoing().tasks;
    const auto found = std::ranges::find(running, task, &Ongoing::Task::id);
    if (found == running.end()) {
        return Reply::Refused;
    }
    const StateIndex state = found->state;
    m_state.editOngoing().tasks.erase(found);
    const Value self = StepContext(*m_program, m_state, m_host, nullptr).self();
    const Reply reply = post({succeeded ? Event::Kind::TaskDone : Event::Kind::TaskFailed, state}, {}, self);
    if (!succeeded && hasListenerForWarnings()) {
        warn(warningAboutFailure(*m_program, m_program->definition().taskOf(state)));
    }
    return reply;
}

bool Machine::reset() {
    if (m_state.progress.isInCall) {
        return refuse(
            phrase("a machine cannot be reset from inside a callback; wait until the call returns"));
    }
    replaceState(MachineState(*m_program));
    return true;
}

void Machine::replaceState(MachineState state) {
    if (ongoing().lastTask > 0) {
        state.editOngoing().lastTask = ongoing().lastTask;
        // Whatever the game does when it hears of this is queued, and goes with the old state.
        m_state.progress.isInCall = true;
        const std::vector<Ongoing::Task> tasks = std::exchange(m_state.editOngoing().tasks, {});
        for (auto task = tasks.rbegin(); task != tasks.rend() && m_host; ++task) {
            m_host->cancelTask(task->id, m_program->definition().taskOf(task->state));
        }
    }
    state.moves = m_state.moves + 1;
    m_state = std::move(state);
}

std::int64_t Machine::nextAlarm() const {
    return nextAlarmOf(*m_program, m_state);
}

Reply Machine::fireTimer(std::size_t position) {
    if (mustQueueCalls() || position >= timers().size()) {
        refuse(phrase("that timer cannot fire now"));
        return Reply::Refused;
    }
    const Reply reply =
        callForReply([position](Scheduler& scheduler) { return scheduler.fireTimer(position); });
    return m_program->definition().pacing == Pacing::Stepped ? Reply::Queued : reply;
}

void Machine::resume() {
    if (isPaused() && !m_state.progress.isInCall) {
        m_state.progress.isPaused = false;
        call([](Scheduler& scheduler) { scheduler.resume(); });
    }
}

bool Machine::jumpTo(StateIndex state) {
    if (status() == Status::NotStarted) {
        return refuse(notStartedMessage());
    }
    if (mustQueueCalls() || state <= rootState || state >= m_program->definition().tree.size()) {
        return refuse(phrase("the machine cannot jump to that state now"));
    }
    call([state](Scheduler& scheduler) { scheduler.jumpTo(state); });
    return true;
}

bool Machine::isActive(std::string_view reference) const {
    const StateIndex state = m_program->definition().tree.find(reference).unique();
    return state != noState && isActive(state);
}

std::vector<StateIndex> Machine::activeLeaves() const {
    std::vector<StateIndex> leaves;
    m_state.bits.forEach(
        rootState, m_program->definition().tree.size(), [&](StateIndex leaf) { leaves.push_back(leaf); },
        &m_program->leaves());
    return leaves;
}

std::span<const Value> Machine::variables() const {
    return std::span(m_state.values).first(m_program->definition().variables.size());
}

std::optional<Value> Machine::get(std::string_view variable) const {
    const int index = m_program->findVariable(variable);
    return index < 0 ? std::nullopt : std::optional(m_state.values[index]);
}

MachineState Machine::copyForDryRun() const {
    MachineState copy(*m_program);
    copy.bits = m_state.bits;
    copy.values = m_state.values;
    copy.event = m_state.event;
    copy.sender = m_state.sender;
    copy.random = m_state.random;
    copy.now = m_state.now;
    if (!ongoing().cooldowns.empty() || !ongoing().clocks.empty()) {
        copy.editOngoing().cooldowns = ongoing().cooldowns;
        copy.editOngoing().clocks = ongoing().clocks;
    }
    if (m_program->features().stacks) {
        copy.pending.edit().stacks = stacks();
    }
    return copy;
}

bool Machine::can(std::string_view name, std::span<const NamedValue> params) const {
    const Definition& definition = m_program->definition();
    const int event = m_program->findEvent(name);
    QueriesOnly host(m_host);
    if (event < 0) {
        const Value travellingName{std::string(name)};
        return definition.openEvents && !name.empty() && !isBuiltInEvent(name) && params.empty() &&
               !preview({Event::Kind::Undeclared}, {&travellingName, 1}, &host).empty();
    }
    std::vector<Value> arranged;
    return !definition.events[event].isPrivate &&
           !arrangeParams(definition.events[event], params, arranged) &&
           !findForeignEnumValue(definition, event, arranged) &&
           !preview({Event::Kind::Declared, event}, arranged, &host).empty();
}

std::vector<int> Machine::preview(Event event, std::span<const Value> params, Host* host,
                                  Observer* observer) const {
    std::vector<int> transitions;
    if (status() != Status::Running) {
        return transitions;
    }
    MachineState copy = copyForDryRun();
    const StepContext context(*m_program, copy, host, observer);
    if (event.kind != Event::Kind::None) {
        copy.event = event;
        const bool isOwn =
            event.kind == Event::Kind::Done || event.kind == Event::Kind::Timer || event.isTaskOutcome();
        copy.sender = isOwn ? context.self() : Value::nobody();
        std::ranges::copy(params, context.currentParams().begin());
    }
    CodeRunner runner(context);
    Selector(context, runner).select(event);
    std::ranges::transform(context.workspace.selected, std::back_inserter(transitions),
                           &SelectedTransition::transition);
    return transitions;
}

Result<Value> Machine::evaluate(const Node& expression, Host* host) const {
    MachineState copy = copyForDryRun();
    return valueIn(*m_program, copy, expression, host);
}

Result<Value> Machine::evaluateInPlace(const Node& expression, Host* host) {
    return valueIn(*m_program, m_state, expression, host);
}

} // namespace statewick

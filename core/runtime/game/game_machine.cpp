#include "core/runtime/game/game_machine.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/runtime/definition/engine_json.h"
#include "core/runtime/game/census.h"
#include "core/runtime/recording/recorded_words.h"
#include "core/runtime/saving/saved_machine.h"

#include <algorithm>
#include <cstdio>

namespace statewick {

Result<std::shared_ptr<const Program>> loadProgram(std::string_view exportBytes) {
    Result<Definition> definition = readEngineJson(exportBytes);
    if (!definition) {
        return definition.error();
    }
    return std::make_shared<const Program>(std::move(*definition));
}

Result<std::unique_ptr<GameMachine>> GameMachine::create(std::shared_ptr<const Program> program,
                                                         const HostFunctions& functions,
                                                         std::optional<std::string> self) {
    Result<std::vector<HostFunctions::Bound>> bound = functions.bindTo(program->definition());
    if (!bound) {
        return bound.error();
    }
    Value agent = Value::agent(self ? *self : program->definition().name);
    HostFunctions spare = functions.spareFor(*program);
    std::unique_ptr<GameMachine> made(
        new GameMachine(std::move(program), std::move(*bound), std::move(agent)));
    if (!spare.empty()) {
        made->m_extras.edit().spareFunctions = std::move(spare);
    }
    return made;
}

GameMachine::GameMachine(std::shared_ptr<const Program> program, std::vector<HostFunctions::Bound> functions,
                         Value self)
    : Host(Hooks::None), m_firstFunction(functions.data()), m_machine(std::move(program), this),
      m_self(std::move(self)), m_functions(std::move(functions)) {
    setHearsWarnings(true);
    MachineCensus::get().add(*this);
}

GameMachine::~GameMachine() {
    MachineCensus::get().remove(*this);
    for (const auto& [id, task] : m_extras.read().tasks) {
        task.end();
    }
}

void GameMachine::seed(std::uint64_t seed) {
    if (m_recorder) {
        m_recorder->inputBetweenCalls("seed " + std::to_string(seed % Random::largestState));
    }
    m_machine.seed(seed);
}

void GameMachine::record(int limit) {
    if (limit <= 0) {
        return m_recorder.reset();
    }
    // A tape counts its bytes in 32 bits.
    constexpr int mostLines = 100'000'000;
    limit = (std::min)(limit, mostLines);
    if (!m_recorder) {
        m_recorder = std::make_unique<MachineRecorder>(m_machine, m_self, limit);
    }
    m_recorder->setLimit(limit);
    m_recorder->isKept = true;
}

bool GameMachine::start(std::span<const NamedValue> setup) {
    if (m_recorder) {
        m_recorder->inputNothing();
    }
    std::vector<NamedValue> present(setup.begin(), setup.end());
    for (NamedValue& each : present) {
        each.name = presentNameOf(each.name);
    }
    const bool started = m_machine.mayStartWith(present);
    for (const NamedValue& each : started ? setup : std::span<const NamedValue>()) {
        set(each.name, each.value);
    }
    // A listener for warnings may have started it.
    if (started && status() == Status::NotStarted) {
        if (m_recorder) {
            m_recorder->inputBetweenCalls("start");
        }
        m_machine.start();
    }
    m_hasChanged = m_hasChanged || started;
    notifySubscribers();
    return started;
}

Reply GameMachine::send(std::string_view event, std::span<const NamedValue> params, const Value& sender) {
    if (m_recorder) [[unlikely]] {
        m_recorder->input(recorded::sendLine(event, params, sender));
        if (!recorded::canBeWritten(sender) ||
            !std::ranges::all_of(params, recorded::canBeWritten, &NamedValue::value)) {
            m_recorder->lose();
        }
    }
    const Reply reply = m_machine.send(event, params, sender);
    notifySubscribers();
    return reply;
}

Reply GameMachine::step() {
    // A game may step in every frame, with nothing to take.
    if (m_recorder && (m_machine.isInCall() || !m_machine.queue().empty())) {
        m_recorder->input("step");
    }
    const Reply reply = m_machine.step();
    notifySubscribers();
    return reply;
}

bool GameMachine::set(std::string_view variable, const Value& value) {
    variable = presentNameOf(variable);
    if (m_recorder) {
        m_recorder->input((status() == Status::NotStarted ? "setup " : "set ") + recorded::nameOf(variable) +
                          " = " + recorded::valueOf(value));
        if (!recorded::canBeWritten(value)) {
            m_recorder->lose();
        }
    }
    const bool written = m_machine.set(variable, value);
    // A fault hook may have sent an event.
    notifySubscribers();
    return written;
}

bool GameMachine::jump(std::string_view state) {
    const std::optional<StateIndex> target = findState(state);
    if (m_recorder && target) {
        m_recorder->input("jump " + recorded::inQuotes(definition().tree.path(*target)));
    }
    const bool jumped = target && m_machine.jumpTo(*target);
    m_hasChanged = m_hasChanged || jumped;
    notifySubscribers();
    return jumped;
}

bool GameMachine::reset() {
    if (m_recorder) {
        m_recorder->input("reset");
    }
    const bool isReset = m_machine.reset();
    m_carriedMilliseconds = isReset ? 0 : m_carriedMilliseconds;
    return isReset;
}

Result<std::string> GameMachine::save() const {
    Result<SavedMachine> saved = m_machine.capture();
    if (!saved) {
        return saved.error();
    }
    saved->carry = m_carriedMilliseconds;
    return writeSave(*saved);
}

Result<Machine::Losses> GameMachine::restore(std::string_view save) {
    const Result<SavedMachine> saved = readSave(save);
    if (m_recorder && saved && !m_machine.objectionTo(*saved)) {
        m_recorder->input("restore " + writeSave(*saved));
    }
    Result<Machine::Losses> losses = saved ? m_machine.restore(*saved) : saved.error();
    m_carriedMilliseconds = losses ? saved->carry : m_carriedMilliseconds;
    m_hasChanged = m_hasChanged || losses;
    notifySubscribers();
    return losses;
}

std::vector<std::string> GameMachine::activeLeaves() const {
    std::vector<std::string> paths;
    for (const StateIndex leaf : m_machine.activeLeaves()) {
        paths.push_back(definition().tree.path(leaf));
    }
    return paths;
}

const Json* GameMachine::data(std::string_view state) const {
    const StateIndex index = stateNamed(state);
    return index != noState && definition().states[index].data ? &*definition().states[index].data : nullptr;
}

void GameMachine::refuse(std::string message) {
    if (m_recorder) {
        m_recorder->inputNothing();
    }
    fault({Fault::Kind::RefusedInput, std::move(message)});
}

/// A subscriber may change the machine, and then all are notified again.
void GameMachine::notifyOfChange() {
    if (m_isNotifying || m_machine.isInCall()) {
        return;
    }
    m_isNotifying = true;
    for (int round = 0; m_hasChanged && round < bounds::runawaySteps; ++round) {
        m_hasChanged = false;
        m_subscribers.callAll(*this);
    }
    if (m_hasChanged) {
        const std::string message =
            phrase("runaway: subscribers changed the machine more than 10,000 times within one call");
        if (m_recorder) {
            m_recorder->inputNothing();
            m_recorder->refused(message);
        }
        report({Fault::Kind::Runaway, message});
    }
    m_hasChanged = false;
    m_isNotifying = false;
}

template <class Signature>
HookId GameMachine::addHook(HookList<Signature>& list, std::function<Signature> hook,
                            std::optional<StateIndex> state, std::optional<StateIndex> target) {
    if (!hook || !state || !target) {
        return 0;
    }
    list.add({++m_lastHook, std::move(hook), *state, *target});
    updateHostHooks();
    return m_lastHook;
}

HookId GameMachine::onLeave(std::string_view state, std::function<bool(const Change&)> hook) {
    return addHook(m_leaveHooks, std::move(hook), findStateOrAny(state));
}

HookId GameMachine::onChange(std::string_view source, std::string_view target,
                             std::function<void(const Change&)> hook) {
    const std::optional<StateIndex> from = findStateOrAny(source);
    return addHook(m_changeHooks, std::move(hook), from, findStateOrAny(target));
}

HookId GameMachine::onEnter(std::string_view state, std::function<void(const Change&)> hook) {
    return addHook(m_enterHooks, std::move(hook), findStateOrAny(state));
}

HookId GameMachine::subscribe(std::function<void(GameMachine&)> listener) {
    return addHook(m_subscribers, std::move(listener));
}

HookId GameMachine::onFault(std::function<void(const Fault&)> listener) {
    return addHook(m_faultHooks, std::move(listener));
}

HookId GameMachine::onWarning(std::function<void(const std::string&)> listener) {
    return addHook(m_extras.edit().warningHooks, std::move(listener));
}

HookId GameMachine::onLog(std::function<void(const Value&)> listener) {
    return addHook(m_logHooks, std::move(listener));
}

HookId GameMachine::onMessage(std::function<MessageHook> listener) {
    return addHook(m_messageHooks, std::move(listener));
}

void GameMachine::removeHook(HookId hook) {
    const auto removeFrom = [hook](auto&... lists) { (lists.remove(hook), ...); };
    removeFrom(m_leaveHooks, m_changeHooks, m_enterHooks, m_subscribers, m_faultHooks, m_logHooks,
               m_messageHooks);
    if (Extras* extras = m_extras.get()) {
        extras->warningHooks.remove(hook);
    }
    updateHostHooks();
}

void GameMachine::updateHostHooks() {
    const bool hasNone =
        m_leaveHooks.empty() && m_changeHooks.empty() && m_enterHooks.empty() && m_subscribers.empty();
    setHooks(hasNone ? Hooks::None : Hooks::All);
}

GameMachine::Change GameMachine::describe(const StateChange& change) const {
    const auto pathOf = [this](StateIndex state) {
        return state == noState ? "" : definition().tree.path(state);
    };
    const Event event = m_machine.currentEvent();
    const std::span<const Value> params = m_machine.currentParams();
    return {pathOf(change.state), pathOf(change.source), pathOf(change.target),
            std::string(m_machine.program().nameOf(event, params).text()),
            event.kind == Event::Kind::Declared ? withNames(event.index, params) : std::vector<NamedValue>()};
}

std::vector<NamedValue> GameMachine::withNames(int event, std::span<const Value> params) const {
    std::vector<NamedValue> named;
    for (const Definition::Field& param : definition().events[event].params) {
        named.push_back({param.name, params[named.size()]});
    }
    return named;
}

std::optional<Value> GameMachine::query(int function, std::span<const Value> arguments) {
    if (!m_recorder) [[likely]] {
        return (*std::get_if<HostFunctions::Query>(&m_functions[function]))(arguments);
    }
    m_recorder->callback(MachineRecorder::Callback::Call, function);
    std::optional<Value> answer =
        m_extras.get() ? peek(function, arguments)
                       : (*std::get_if<HostFunctions::Query>(&m_functions[function]))(arguments);
    // The game may have stopped the recording.
    if (m_recorder) {
        m_recorder->answered(function, *answer);
    }
    return answer;
}

std::optional<Value> GameMachine::peek(int function, std::span<const Value> arguments) {
    Value answer = (*std::get_if<HostFunctions::Query>(&m_functions[function]))(arguments);
    if (const Extras* extras = m_extras.get(); extras && !extras->overrides.empty()) {
        const auto overridden = extras->overrides.find(definition().host[function].name);
        return overridden == extras->overrides.end() ? answer : overridden->second;
    }
    return answer;
}

void GameMachine::command(int function, std::span<const Value> arguments) {
    noteCallback(MachineRecorder::Callback::Call, function);
    (*std::get_if<HostFunctions::Command>(&m_functions[function]))(arguments);
}

void GameMachine::startTask(TaskId id, int function, std::span<const Value> arguments) {
    const auto finished = [this, id](bool succeeded) {
        m_extras.edit().tasks.erase(id);
        const std::vector<Ongoing::Task>& running = m_machine.ongoing().tasks;
        if (const auto found = std::ranges::find(running, id, &Ongoing::Task::id);
            m_recorder && found != running.end()) {
            m_recorder->input((succeeded ? "finish " : "fail ") +
                              definition().host[definition().taskOf(found->state)].name + " in " +
                              recorded::nameOf(definition().tree.path(found->state)));
        }
        m_machine.finishTask(id, succeeded);
        notifySubscribers();
    };
    Task task;
    task.m_run = std::make_shared<Task::Run>(Task::Run{finished});
    m_extras.edit().tasks.emplace(id, task);
    noteCallback(MachineRecorder::Callback::Call, function);
    (*std::get_if<HostFunctions::TaskStarter>(&m_functions[function]))(std::move(task), arguments);
}

void GameMachine::cancelTask(TaskId id, int function) {
    noteCallback(MachineRecorder::Callback::Cancel, function);
    const auto entry = m_extras.edit().tasks.extract(id);
    if (const Task::Run run = entry ? entry.mapped().end() : Task::Run(); run.cancelled) {
        run.cancelled();
    }
}

std::string GameMachine::translate(std::string_view text) {
    const auto& translator = m_extras.read().translator;
    std::string translation = translator ? translator(text) : std::string();
    if (m_recorder && m_machine.isInCall()) {
        m_recorder->translated(text, translation.empty() ? text : translation);
    }
    return translation;
}

void GameMachine::log(const Value& value) {
    noteCallback(MachineRecorder::Callback::Log);
    m_logHooks.callAll(value);
}

void GameMachine::warning(const std::string& message) {
    // A warning comes once for a chart, so a replay may lack it.
    if (!m_extras.read().warningHooks.empty()) {
        noteCallback(MachineRecorder::Callback::Other);
    }
    if (m_extras.read().warningHooks.empty()) {
        std::fprintf(stderr, "%s: warning: %s\n", definition().name.c_str(), message.c_str());
    }
    m_extras.read().warningHooks.callAll(message);
}

void GameMachine::message(int event, const Value& recipient, std::span<const Value> params) {
    noteCallback(MachineRecorder::Callback::Message);
    m_messageHooks.callAll(definition().events[event].name, recipient, withNames(event, params));
}

void GameMachine::fault(const Fault& fault) {
    if (m_recorder) {
        fault.kind == Fault::Kind::RefusedInput ? m_recorder->refused(fault.message)
                                                : m_recorder->faulted(fault.message);
    }
    report(fault);
}

void GameMachine::report(const Fault& fault) {
    MachineCensus::get().noteFault(*this, fault.message);
    if (m_faultHooks.empty()) {
        std::fprintf(stderr, "%s: %s\n", definition().name.c_str(), fault.message.c_str());
    }
    m_faultHooks.callAll(fault);
}

bool GameMachine::leaving(const StateChange& change) {
    noteCallback(MachineRecorder::Callback::Leave, change.state);
    bool isAllowed = true;
    const auto hooks = m_leaveHooks;
    for (const StateIndex wanted : {noState, change.state}) {
        hooks.forEach([&](const auto& hook) {
            isAllowed = isAllowed && (hook.state != wanted || hook.call(describe(change)));
        });
    }
    if (m_recorder && !isAllowed) {
        m_recorder->input("veto");
    }
    return isAllowed;
}

void GameMachine::changed(const StateChange& change) {
    noteCallback(MachineRecorder::Callback::Change, change.target);
    const auto covers = [this](StateIndex wanted, StateIndex state) {
        return wanted == noState || (wanted > noState && definition().tree.isAtOrInside(state, wanted));
    };
    m_changeHooks.forEach([&](const auto& hook) {
        if (covers(hook.state, change.source) && covers(hook.target, change.target)) {
            hook.call(describe(change));
        }
    });
}

void GameMachine::entered(const StateChange& change) {
    noteCallback(MachineRecorder::Callback::Enter, change.state);
    const auto hooks = m_enterHooks;
    for (const StateIndex wanted : {change.state, noState}) {
        hooks.forEach([&](const auto& hook) {
            if (hook.state == wanted) {
                hook.call(describe(change));
            }
        });
    }
}

std::optional<std::int32_t> GameMachine::random(std::int32_t low, std::int32_t high) {
    const Dice& dice = m_extras.read().dice;
    const std::optional<std::int32_t> given = dice.random ? dice.random(low, high) : std::nullopt;
    if (m_recorder) {
        m_recorder->drew(given);
    }
    return given;
}

std::optional<bool> GameMachine::chance(double probability) {
    const Dice& dice = m_extras.read().dice;
    const std::optional<bool> given = dice.chance ? dice.chance(probability) : std::nullopt;
    if (m_recorder) {
        m_recorder->drew(given);
    }
    return given;
}

} // namespace statewick

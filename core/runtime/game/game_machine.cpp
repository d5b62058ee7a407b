#include "core/runtime/game/game_machine.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/runtime/definition/engine_json.h"
#include "core/runtime/saving/saved_machine.h"

#include <algorithm>
#include <cmath>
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
    return std::unique_ptr<GameMachine>(
        new GameMachine(std::move(program), std::move(*bound), std::move(agent)));
}

GameMachine::GameMachine(std::shared_ptr<const Program> program, std::vector<HostFunctions::Bound> functions,
                         Value self)
    : Host(Hooks::None), m_machine(std::move(program), this), m_functions(std::move(functions)),
      m_self(std::move(self)) {
    setHearsWarnings(true);
}

GameMachine::~GameMachine() {
    for (const auto& [id, task] : m_extras.read().tasks) {
        task.end();
    }
}

bool GameMachine::start(std::span<const NamedValue> setup) {
    const bool started = m_machine.start(setup);
    m_hasChanged = m_hasChanged || started;
    notifySubscribers();
    return started;
}

Reply GameMachine::send(std::string_view event, std::span<const NamedValue> params, const Value& sender) {
    const Reply reply = m_machine.send(event, params, sender);
    notifySubscribers();
    return reply;
}

Reply GameMachine::step() {
    const Reply reply = m_machine.step();
    notifySubscribers();
    return reply;
}

void GameMachine::advance(std::int64_t milliseconds) {
    m_machine.advance(milliseconds);
    notifySubscribers();
}

void GameMachine::advanceSeconds(double seconds) {
    // Keeps sixty sixtieths of a second from adding up to 999 ms.
    constexpr double roundingSlack = 1e-6;
    const double exact = m_carriedMilliseconds + seconds * 1000;
    if (std::isnan(seconds) || seconds < 0 || exact > static_cast<double>(endOfTime)) {
        return refuse(phrase("time cannot advance by {} s", toLiteral(seconds)));
    }
    const double whole = (std::max)(0.0, std::floor(exact + roundingSlack));
    m_carriedMilliseconds = exact - whole;
    advance(static_cast<std::int64_t>(whole));
}

bool GameMachine::set(std::string_view variable, const Value& value) {
    const bool written = m_machine.set(variable, value);
    // A fault hook may have sent an event.
    notifySubscribers();
    return written;
}

bool GameMachine::jump(std::string_view state) {
    const std::optional<StateIndex> target = findState(state);
    const bool jumped = target && m_machine.jumpTo(*target);
    m_hasChanged = m_hasChanged || jumped;
    notifySubscribers();
    return jumped;
}

bool GameMachine::reset() {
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
    const StateIndex index = definition().tree.find(state).unique();
    return index != noState && definition().states[index].data ? &*definition().states[index].data : nullptr;
}

void GameMachine::refuse(std::string message) {
    fault({Fault::Kind::RefusedInput, std::move(message)});
}

std::optional<StateIndex> GameMachine::findState(std::string_view reference) {
    const StateTree::Match match = definition().tree.find(reference);
    if (match.isUnique()) {
        return match.state;
    }
    refuse(match.state == noState
               ? phrase("unknown state {}", quote(reference))
               : phrase("{} fits more than one state; give more of its path", quote(reference)));
    return std::nullopt;
}

/// A subscriber may change the machine, and then all are notified again.
void GameMachine::notifySubscribers() {
    if (!m_hasChanged || m_isNotifying || m_machine.isInCall()) {
        return;
    }
    m_isNotifying = true;
    for (int round = 0; m_hasChanged && round < bounds::runawaySteps; ++round) {
        m_hasChanged = false;
        m_subscribers.callAll(*this);
    }
    if (m_hasChanged) {
        fault({Fault::Kind::Runaway,
               phrase("runaway: subscribers changed the machine more than 10,000 times within one call")});
    }
    m_hasChanged = false;
    m_isNotifying = false;
}

std::optional<StateIndex> GameMachine::findStateOrAny(std::string_view reference) {
    return reference == "*" ? noState : findState(reference);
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
    return (*std::get_if<HostFunctions::Query>(&m_functions[function]))(arguments);
}

void GameMachine::command(int function, std::span<const Value> arguments) {
    (*std::get_if<HostFunctions::Command>(&m_functions[function]))(arguments);
}

void GameMachine::startTask(TaskId id, int function, std::span<const Value> arguments) {
    const auto finished = [this, id](bool succeeded) {
        m_extras.edit().tasks.erase(id);
        m_machine.finishTask(id, succeeded);
        notifySubscribers();
    };
    Task task;
    task.m_run = std::make_shared<Task::Run>(Task::Run{finished});
    m_extras.edit().tasks.emplace(id, task);
    (*std::get_if<HostFunctions::TaskStarter>(&m_functions[function]))(std::move(task), arguments);
}

void GameMachine::cancelTask(TaskId id, int /*function*/) {
    const auto entry = m_extras.edit().tasks.extract(id);
    if (const Task::Run run = entry ? entry.mapped().end() : Task::Run(); run.cancelled) {
        run.cancelled();
    }
}

std::string GameMachine::translate(std::string_view text) {
    const auto& translator = m_extras.read().translator;
    return translator ? translator(text) : std::string();
}

void GameMachine::warning(const std::string& message) {
    if (m_extras.read().warningHooks.empty()) {
        std::fprintf(stderr, "%s: warning: %s\n", definition().name.c_str(), message.c_str());
    }
    m_extras.read().warningHooks.callAll(message);
}

void GameMachine::message(int event, const Value& recipient, std::span<const Value> params) {
    m_messageHooks.callAll(definition().events[event].name, recipient, withNames(event, params));
}

void GameMachine::fault(const Fault& fault) {
    if (m_faultHooks.empty()) {
        std::fprintf(stderr, "%s: %s\n", definition().name.c_str(), fault.message.c_str());
    }
    m_faultHooks.callAll(fault);
}

bool GameMachine::leaving(const StateChange& change) {
    bool isAllowed = true;
    for (const StateIndex wanted : {noState, change.state}) {
        m_leaveHooks.forEach([&](const auto& hook) {
            isAllowed = isAllowed && (hook.state != wanted || hook.call(describe(change)));
        });
    }
    return isAllowed;
}

void GameMachine::changed(const StateChange& change) {
    const auto covers = [this](StateIndex wanted, StateIndex state) {
        return wanted == noState || definition().tree.isAtOrInside(state, wanted);
    };
    m_changeHooks.forEach([&](const auto& hook) {
        if (covers(hook.state, change.source) && covers(hook.target, change.target)) {
            hook.call(describe(change));
        }
    });
}

void GameMachine::entered(const StateChange& change) {
    for (const StateIndex wanted : {change.state, noState}) {
        m_enterHooks.forEach([&](const auto& hook) {
            if (hook.state == wanted) {
                hook.call(describe(change));
            }
        });
    }
}

std::optional<std::int32_t> GameMachine::random(std::int32_t low, std::int32_t high) {
    const Dice& dice = m_extras.read().dice;
    return dice.random ? dice.random(low, high) : std::nullopt;
}

std::optional<bool> GameMachine::chance(double probability) {
    const Dice& dice = m_extras.read().dice;
    return dice.chance ? dice.chance(probability) : std::nullopt;
}

} // namespace statewick

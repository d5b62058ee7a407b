// Where a GameMachine calls the game.
#include "core/runtime/game/game_machine.h"

#include <cstdio>

namespace statewick {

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
    askForHooks();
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
    askForHooks();
}

void GameMachine::askForHooks() {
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
    return m_functions[function].query(arguments);
}

void GameMachine::command(int function, std::span<const Value> arguments) {
    m_functions[function].command(arguments);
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
    return m_dice.random ? m_dice.random(low, high) : std::nullopt;
}

std::optional<bool> GameMachine::chance(double probability) {
    return m_dice.chance ? m_dice.chance(probability) : std::nullopt;
}

} // namespace statewick

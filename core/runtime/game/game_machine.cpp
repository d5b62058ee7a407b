#include "core/runtime/game/game_machine.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/runtime/definition/engine_json.h"

#include <cmath>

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
      m_self(std::move(self)) {}

bool GameMachine::start(std::span<const NamedValue> setup) {
    const bool started = m_machine.start(setup);
    m_hasNews = m_hasNews || started;
    tellSubscribers();
    return started;
}

Reply GameMachine::send(std::string_view event, std::span<const NamedValue> params, const Value& sender) {
    const Reply reply = m_machine.send(event, params, sender);
    tellSubscribers();
    return reply;
}

Reply GameMachine::step() {
    const Reply reply = m_machine.step();
    tellSubscribers();
    return reply;
}

void GameMachine::advance(std::int64_t milliseconds) {
    m_machine.advance(milliseconds);
    tellSubscribers();
}

void GameMachine::advanceSeconds(double seconds) {
    // Keeps sixty sixtieths of a second from adding up to 999 ms.
    constexpr double roundingSlack = 1e-6;
    const double exact = m_carriedMilliseconds + seconds * 1000;
    if (std::isnan(seconds) || seconds < 0 || exact > static_cast<double>(endOfTime)) {
        return refuse(phrase("time cannot advance by {} s", toLiteral(seconds)));
    }
    const double whole = std::floor(exact + roundingSlack);
    m_carriedMilliseconds = exact - whole;
    advance(static_cast<std::int64_t>(whole));
}

bool GameMachine::set(std::string_view variable, const Value& value) {
    const bool written = m_machine.set(variable, value);
    // A fault hook may have sent an event.
    tellSubscribers();
    return written;
}

bool GameMachine::jump(std::string_view state) {
    const std::optional<StateIndex> target = findState(state);
    const bool jumped = target && m_machine.jumpTo(*target);
    m_hasNews = m_hasNews || jumped;
    tellSubscribers();
    return jumped;
}

Result<Machine::Losses> GameMachine::restore(std::string_view save) {
    Result<Machine::Losses> losses = m_machine.restore(save);
    m_hasNews = m_hasNews || losses;
    tellSubscribers();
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

/// What a subscriber does to the machine is news for another round.
void GameMachine::tellSubscribers() {
    if (!m_hasNews || m_isTellingSubscribers || m_machine.isInCall()) {
        return;
    }
    m_isTellingSubscribers = true;
    for (int round = 0; m_hasNews && round < bounds::runawaySteps; ++round) {
        m_hasNews = false;
        m_subscribers.callAll(*this);
    }
    if (m_hasNews) {
        fault({Fault::Kind::Runaway,
               phrase("runaway: subscribers changed the machine more than 10,000 times within one call")});
    }
    m_hasNews = false;
    m_isTellingSubscribers = false;
}

} // namespace statewick

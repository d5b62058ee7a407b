#include "core/compare/behaviour/move_dealer.h"

#include "core/search/play.h"

#include <algorithm>
#include <cmath>

namespace statewick::inline comparing {

// NOLINTNEXTLINE(cert-msc32-c,cert-msc51-cpp): the same charts must give the same answer.
MoveDealer::MoveDealer(const Lockstep& game) : m_game(game) {
    for (const std::size_t version : {0U, 1U}) {
        const Definition& definition = game.definition(version);
        definition.forEachCode([this](const Code& code) {
            forEachNode(code.tree, [this](const Node& node) {
                m_readsSender = m_readsSender || node.op == Op::EventSender;
                learn(node.op == Op::Literal ? node.literal : Value());
            });
        });
        for (const Definition::Constant& constant : definition.constants) {
            std::ranges::for_each(constant.values, [this](const Value& value) { learn(value); });
        }
    }
    const auto dropRepeats = [](auto& items) {
        std::ranges::sort(items);
        items.erase(std::unique(items.begin(), items.end()), items.end());
    };
    dropRepeats(m_numbers);
    dropRepeats(m_texts);
}

void MoveDealer::learn(const Value& value) {
    if (value.type() == Type::String) {
        m_texts.emplace_back(value.text());
    } else if ((value.type() == Type::Int || value.type() == Type::Float) &&
               std::abs(value.asFloat()) < 1e9) {
        m_numbers.push_back(value.asFloat());
    }
}

Value MoveDealer::valueFor(std::size_t version, const Definition::Field& field) {
    if (field.enumeration >= 0) {
        const auto& values = m_game.definition(version).enums[field.enumeration].values;
        return values[below(values.size())].name;
    }
    if (field.type == Type::Bool) {
        return oneIn(2);
    }
    if (field.type == Type::String) {
        return m_texts[below(m_texts.size())];
    }
    if (field.type == Type::Agent) {
        return oneIn(3) ? Value::nobody() : Value::agent(oneIn(2) ? "other" : "another");
    }
    // A guard may compare with a variable, or with a sum, as well as with a number that it spells.
    const std::span<const Value> held = m_game.machine(version).variables();
    const Value variable = held.empty() ? Value() : held[below(held.size())];
    const bool isNumber = (variable.type() == Type::Int || variable.type() == Type::Float) &&
                          std::abs(variable.asFloat()) < 1e9;
    double number = isNumber && oneIn(4) ? variable.asFloat() : m_numbers[below(m_numbers.size())];
    if (oneIn(5)) {
        number += (oneIn(2) ? 1 : -1) * m_numbers[below(m_numbers.size())];
    }
    if (field.min && field.max && oneIn(4)) {
        number = std::lerp(field.min->asFloat(), field.max->asFloat(), static_cast<double>(below(101)) / 100);
    }
    const double nudge = static_cast<double>(below(3)) - 1;
    constexpr double farthest = 2e9;
    return field.clamped(field.type == Type::Float ? Value(number + nudge * (oneIn(2) ? 1 : 0.0625))
                                                   : Value(static_cast<std::int32_t>(
                                                         std::clamp(number + nudge, -farthest, farthest))));
}

std::optional<Input> MoveDealer::dealEvent(std::size_t version) {
    const Definition& definition = m_game.definition(version);
    const Machine& machine = m_game.machine(version);
    if (definition.openEvents && !definition.transitions.empty() && oneIn(3)) {
        const auto& triggers = definition.transitions[below(definition.transitions.size())].triggers;
        const std::string name = triggers.empty() ? "" : triggers[below(triggers.size())].name;
        return machine.program().findEvent(name) >= 0
                   ? std::nullopt
                   : std::optional(Input::send(name.empty() ? "other" : name));
    }
    const std::vector<StateIndex> leaves = machine.activeLeaves();
    std::vector<int> scratch;
    for (int triesLeft = definition.events.empty() ? 0 : 8; triesLeft-- > 0;) {
        const auto index = static_cast<int>(below(definition.events.size()));
        const auto hears = [&](StateIndex leaf) {
            return !machine.program().candidates(leaf, {Event::Kind::Declared, index}, {}, scratch).empty();
        };
        const Definition::Event& event = definition.events[index];
        if (!event.isPrivate && (triesLeft == 0 || std::ranges::any_of(leaves, hears))) {
            Input input = Input::send(event.name);
            for (const Definition::Field& param : event.params) {
                input.arguments.push_back({param.name, valueFor(version, param)});
            }
            input.sender =
                m_readsSender ? valueFor(version, {.name = {}, .type = Type::Agent}) : Value::nobody();
            return input;
        }
    }
    return std::nullopt;
}

std::optional<Input> MoveDealer::dealAnswer(std::size_t version) {
    const std::vector<Definition::HostFunction>& host = m_game.definition(version).host;
    for (std::size_t tries = 0; tries < host.size(); ++tries) {
        if (const Definition::HostFunction& function = host[below(host.size())]; function.result) {
            std::vector<Value> arguments;
            for (const Definition::Field& param :
                 oneIn(4) ? function.params : std::vector<Definition::Field>()) {
                arguments.push_back(valueFor(version, param));
            }
            return Input::stubFor(function.name, arguments, valueFor(version, *function.result));
        }
    }
    return std::nullopt;
}

std::optional<Input> MoveDealer::dealSetting(std::size_t version) {
    const std::vector<Definition::Field>& variables = m_game.definition(version).variables;
    const bool hasStarted = m_game.machine(version).status() != Status::NotStarted;
    for (std::size_t tries = 0; tries < variables.size(); ++tries) {
        const Definition::Field& variable = variables[below(variables.size())];
        if (hasStarted ? variable.input == InputKind::Always : variable.input != InputKind::None) {
            return Input::set(variable.name, valueFor(version, variable));
        }
    }
    return std::nullopt;
}

std::optional<Input> MoveDealer::dealOutcome(std::size_t version) {
    const Machine& machine = m_game.machine(version);
    if (machine.ongoing().tasks.empty()) {
        return std::nullopt;
    }
    const Definition& definition = m_game.definition(version);
    const StateIndex state = machine.ongoing().tasks[below(machine.ongoing().tasks.size())].state;
    const Definition::HostFunction& task = definition.host[definition.taskOf(state)];
    return Input::finishTask(task.name, !task.canFail || !oneIn(3), countOlderTasks(machine, state));
}

/// Mostly up to the next instant at which something is due, since the other version may not be due yet.
Input MoveDealer::dealWait(std::size_t version) {
    constexpr std::int64_t longestTicking = 2000;
    constexpr std::int64_t lengths[] = {1, 16, 100, 1000, 10'000};
    const Machine& machine = m_game.machine(version);
    const std::int64_t due = std::min(
        machine.nextAlarm(), machine.timers().empty()
                                 ? Ongoing::Cooldown::never
                                 : machine.timers()[oneIn(2) ? 0 : below(machine.timers().size())].due);
    const std::int64_t length = due != Ongoing::Cooldown::never && !oneIn(4)
                                    ? due - machine.now() - (oneIn(6) ? 1 : 0)
                                : oneIn(2) ? lengths[below(std::size(lengths))]
                                           : std::llround(m_numbers[below(m_numbers.size())]);
    const std::int64_t period = m_game.definition(version).tickEvery;
    constexpr std::int64_t longest = 3'600'000;
    return Input::wait(std::clamp<std::int64_t>(
        length, 1, period > 0 ? std::min(longest, period * longestTicking) : longest));
}

std::optional<Lockstep::Move> MoveDealer::moveOf(std::size_t version,
                                                 const std::optional<Input>& input) const {
    if (!input) {
        return std::nullopt;
    }
    Lockstep::Move move = m_game.moveFor(version, *input);
    const std::optional<Input>& other = move[1 - version];
    const bool suitsBoth =
        other && (other->kind != Input::Kind::Send || m_game.definition(1 - version).openEvents ||
                  m_game.machine(1 - version).program().findEvent(other->name) >= 0);
    return suitsBoth || usesOwnWords ? std::optional(std::move(move)) : std::nullopt;
}

std::vector<Lockstep::Move> MoveDealer::dealStart() {
    std::vector<Lockstep::Move> moves{
        m_game.moveFor(0, Input::seed(static_cast<std::int64_t>(below(100'000))))};
    while (!oneIn(3)) {
        const std::size_t version = below(2);
        if (auto move = moveOf(version, oneIn(2) ? dealAnswer(version) : dealSetting(version))) {
            moves.push_back(std::move(*move));
        }
    }
    moves.push_back(m_game.moveFor(0, Input::start()));
    return moves;
}

std::optional<Lockstep::Move> MoveDealer::deal() {
    const std::size_t version = below(2);
    if (!m_game.machine(version).queue().empty() && !oneIn(4)) {
        return m_game.moveFor(version, Input::step());
    }
    const std::size_t drawn = below(12);
    return moveOf(version, drawn < 4    ? dealEvent(version)
                           : drawn < 7  ? dealWait(version)
                           : drawn < 9  ? dealAnswer(version)
                           : drawn < 11 ? dealSetting(version)
                                        : dealOutcome(version));
}

} // namespace statewick::inline comparing

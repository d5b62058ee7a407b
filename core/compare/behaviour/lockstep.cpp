#include "core/compare/behaviour/lockstep.h"

#include <algorithm>

namespace statewick::inline comparing {

Lockstep::Lockstep(const std::array<std::shared_ptr<const Program>, 2>& programs, const Pairing& pairing)
    : m_games{Simulation(programs[0]), Simulation(programs[1])}, m_pairing(pairing) {
    for (Simulation& game : m_games) {
        game.setReporting({.hasCalls = true, .hasAllFaults = false});
    }
}

void Lockstep::returnTo(const Snapshot& snapshot) {
    m_games[0].returnTo(snapshot[0]);
    m_games[1].returnTo(snapshot[1]);
}

/// A value of that version, as the other has it.
Value Lockstep::translated(std::size_t version, const Value& value) const {
    if (value.type() == Type::Agent && value == machine(version).program().defaultSelf()) {
        return machine(1 - version).program().defaultSelf();
    }
    for (const auto& [newer, older] : m_pairing.renamedValues[1]) {
        if (value.type() == Type::String && value.text() == (version == 0 ? older : newer)) {
            return version == 0 ? newer : older;
        }
    }
    return value;
}

Lockstep::Move Lockstep::moveFor(std::size_t version, Input input) const {
    const Program& own = machine(version).program();
    const Definition& theirs = definition(1 - version);
    Input other = input;
    bool hasAWord = true;
    const auto rename = [&](std::string& name, int index, const Partners& partners, const auto& items) {
        const int partner = index < 0 ? -1 : partners.partnerOf(version, index);
        name = partner < 0 ? name : items[partner].name;
        return partner;
    };
    if (input.kind == Input::Kind::Send) {
        const int event = own.findEvent(input.name);
        const int partner = rename(other.name, event, m_pairing.events, theirs.events);
        for (std::size_t index = 0; partner >= 0 && index < other.arguments.size(); ++index) {
            const std::vector<Definition::Field>& params = own.definition().events[event].params;
            std::string& name = other.arguments[index].name;
            const auto position =
                static_cast<int>(std::ranges::find(params, name, &Definition::Field::name) - params.begin());
            rename(name, position, m_pairing.params[version == 0 ? event : partner],
                   theirs.events[partner].params);
        }
    } else if (input.kind == Input::Kind::Set) {
        hasAWord =
            rename(other.name, own.findVariable(input.name), m_pairing.variables, theirs.variables) >= 0;
    } else if (input.kind == Input::Kind::Stub || input.endsATask()) {
        hasAWord = rename(other.name, own.findHostFunction(input.name), m_pairing.host, theirs.host) >= 0;
    }
    if (!input.during.empty()) {
        hasAWord =
            rename(other.during, own.findHostFunction(input.during), m_pairing.host, theirs.host) >= 0 &&
            hasAWord;
    }
    other.value = translated(version, other.value);
    for (Input::Argument& argument : other.arguments) {
        argument.value = translated(version, argument.value);
    }
    Move move;
    move[version] = std::move(input);
    move[1 - version] = hasAWord ? std::optional(std::move(other)) : std::nullopt;
    return move;
}

Simulation::Call Lockstep::inOlderWords(const Simulation::Call& call) const {
    Simulation::Call older = call;
    for (Value& argument : older.arguments) {
        argument = translated(1, argument);
    }
    const Program& newer = machine(1).program();
    const auto nameOfFunction = [&](std::string_view name) {
        const int partner = m_pairing.host.partnerOf(1, newer.findHostFunction(name));
        return partner < 0 ? std::string(name) : definition(0).host[partner].name;
    };
    if (call.name == "@send") {
        const int partner = m_pairing.events.partnerOf(1, newer.findEvent(call.arguments.front().text()));
        older.arguments.front() =
            partner < 0 ? call.arguments.front() : Value(definition(0).events[partner].name);
    } else if (call.name == "@cancel") {
        older.arguments.front() = nameOfFunction(call.arguments.front().text());
    } else {
        older.name = nameOfFunction(call.name);
    }
    return older;
}

std::size_t Lockstep::firstOtherCall() const {
    // By their spelling, since a float that is not a number is not equal to itself.
    const auto isSameValue = [](const Value& first, const Value& second) {
        return first == second || toLiteral(first) == toLiteral(second);
    };
    const auto isSame = [&](const Simulation::Call& older, const Simulation::Call& newer) {
        const Simulation::Call same = inOlderWords(newer);
        return older.name == same.name && std::ranges::equal(older.arguments, same.arguments, isSameValue);
    };
    return static_cast<std::size_t>(
        std::ranges::mismatch(m_reports[0].calls, m_reports[1].calls, isSame).in1 -
        m_reports[0].calls.begin());
}

bool Lockstep::haveSameLeaves() const {
    std::vector<StateIndex> newer = machine(1).activeLeaves();
    for (StateIndex& leaf : newer) {
        leaf = m_pairing.states.numbers[1][leaf];
    }
    return machine(0).status() == machine(1).status() &&
           std::ranges::is_permutation(machine(0).activeLeaves(), newer);
}

Lockstep::Gap Lockstep::play(const Move& move) {
    for (std::size_t version = 0; version < move.size(); ++version) {
        m_reports[version] = move[version] ? m_games[version].apply(*move[version]) : Simulation::Report();
    }
    const bool haveSameCalls = m_reports[0].calls.size() == m_reports[1].calls.size() &&
                               firstOtherCall() == m_reports[0].calls.size();
    if (!haveSameCalls || m_reports[0].accepted.value_or(false) != m_reports[1].accepted.value_or(false)) {
        return Gap::Outputs;
    }
    return haveSameLeaves() ? Gap::None : Gap::States;
}

} // namespace statewick::inline comparing

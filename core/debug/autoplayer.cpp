#include "core/debug/autoplayer.h"

#include "core/scenario/tasks.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace statewick::inline analysis {
namespace {

constexpr int waitsBetweenMoves = 8;
/// How far a number ranges on a side where the chart gives it no bound.
constexpr double unboundedReach = 10;

} // namespace

Input Autoplayer::next(const Simulation& simulation) {
    // Steps alternate with other inputs, as a game makes one step in a frame.
    m_hasJustStepped = !m_hasJustStepped && !simulation.machine().queue().empty();
    if (m_hasJustStepped) {
        return Input::step();
    }
    if (std::optional<Input> ending = outcome(simulation.machine())) {
        return std::move(*ending);
    }
    if (m_waitsSinceMove >= waitsBetweenMoves) {
        m_waitsSinceMove = 0;
        std::optional<Input> move = setting(simulation);
        move = move || !m_random.chance(0.35) ? move : answer(simulation);
        move = move ? move : event(simulation);
        move = move ? move : answer(simulation);
        if (move) {
            return *move;
        }
    }
    ++m_waitsSinceMove;
    return Input::wait(waitMilliseconds);
}

std::optional<Input> Autoplayer::outcome(const Machine& machine) {
    // So a task lasts about a second.
    constexpr double endsInOneWait = 0.05;
    const std::vector<Ongoing::Task>& tasks = machine.ongoing().tasks;
    for (std::size_t position = 0; position < tasks.size(); ++position) {
        if (m_random.chance(endsInOneWait)) {
            const bool fails =
                taskCanFail(machine.program().definition(), tasks[position].state) && m_random.chance(0.25);
            return inputToFinish(machine, position, !fails);
        }
    }
    return std::nullopt;
}

std::optional<Input> Autoplayer::setting(const Simulation& simulation) {
    const Definition& definition = simulation.definition();
    std::vector<const Definition::Field*> inputs;
    for (const Definition::Field& variable : definition.variables) {
        if (variable.input == InputKind::Always) {
            inputs.push_back(&variable);
        }
    }
    if (inputs.empty() || !m_random.chance(0.2)) {
        return std::nullopt;
    }
    const Definition::Field& variable = *inputs[below(inputs.size())];
    const Value value = valueFor(definition, variable);
    return value == simulation.machine().get(variable.name) ? std::nullopt
                                                            : std::optional(Input::set(variable.name, value));
}

std::optional<Input> Autoplayer::event(const Simulation& simulation) {
    // Mostly events that do something; but a game sends the others too.
    const bool takesAny = m_random.chance(0.15);
    const std::vector<Definition::Event>& events = simulation.definition().events;
    std::vector<Input> choices;
    for (int index = 0; std::cmp_less(index, events.size()); ++index) {
        if (events[index].isPrivate) {
            continue;
        }
        Input input = Input::send(events[index].name);
        std::vector<Value> params;
        for (const Definition::Field& param : events[index].params) {
            input.arguments.push_back(
                {param.name, params.emplace_back(valueFor(simulation.definition(), param))});
        }
        if (takesAny || !simulation.preview({Event::Kind::Declared, index}, params, nullptr).empty()) {
            choices.push_back(std::move(input));
        }
    }
    return choices.empty() ? std::nullopt : std::optional(choices[below(choices.size())]);
}

std::optional<Input> Autoplayer::answer(const Simulation& simulation) {
    const std::vector<Definition::HostFunction>& functions = simulation.definition().host;
    std::vector<int> queries;
    for (int index = 0; std::cmp_less(index, functions.size()); ++index) {
        if (functions[index].result) {
            queries.push_back(index);
        }
    }
    if (queries.empty()) {
        return std::nullopt;
    }
    const int index = queries[below(queries.size())];
    const Definition::Field& result = *functions[index].result;
    const Value current = simulation.stubs().generalAnswer(index).value_or(result.initialValue());
    const Value value =
        result.type == Type::Bool ? Value(!current.asBool()) : valueFor(simulation.definition(), result);
    return value == current ? std::nullopt : std::optional(Input::stub(functions[index].name, value));
}

Value Autoplayer::valueFor(const Definition& definition, const Definition::Field& field) {
    if (field.enumeration >= 0) {
        const std::vector<Definition::Enumeration::Item>& values = definition.enums[field.enumeration].values;
        return values[below(values.size())].name;
    }
    switch (field.type) {
    case Type::Bool:
        return m_random.chance(0.5);
    case Type::Agent:
        return m_random.chance(0.25) ? Value::nobody() : Value::agent("other");
    case Type::String:
        return field.initialValue();
    case Type::Int:
    case Type::Float:
        break;
    }
    const double usual = field.initialValue().asFloat();
    const double low = field.min ? field.min->asFloat() : usual < 0 ? usual - unboundedReach : 0;
    const double high = field.max ? field.max->asFloat() : std::max(usual, low) + unboundedReach;
    if (field.type == Type::Float) {
        constexpr int steps = 20;
        const double share = static_cast<double>(m_random.between(0, steps)) / steps;
        return low * (1 - share) + high * share;
    }
    using Ints = std::numeric_limits<std::int32_t>;
    const auto whole = [](double number) {
        return static_cast<std::int32_t>(std::clamp<double>(number, Ints::min(), Ints::max()));
    };
    return m_random.between(whole(std::min(low, high)), whole(high));
}

} // namespace statewick::inline analysis

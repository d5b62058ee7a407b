#include "core/debug/autoplayer.h"

#include "core/scenario/tasks.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace statewick::inline analysis {
namespace {

/// How far a number ranges on a side where the chart gives it no bound.
constexpr double unboundedReach = 10;

} // namespace

void reserveForStandIn(Autoplayer::Reserved& reserved, const Joint& joint, const Definition& chart) {
    for (const Partnership::Event& event : joint.ofGame.events) {
        if (event.index >= 0) {
            reserved.events.insert(chart.events[event.index].name);
        }
    }
    for (const Partnership::Input& input : joint.ofChart.inputs) {
        reserved.inputs.insert(chart.variables[input.own].name);
    }
    for (std::size_t function = 0; function < joint.tasks.size(); ++function) {
        if (joint.tasks[function]) {
            reserved.tasks.insert(chart.host[function].name);
        }
    }
}

std::optional<Input> Autoplayer::move(const MachineView& view, const Reserved& reserved,
                                      const std::string& other) {
    m_other = other;
    std::optional<Input> chosen = setting(view, reserved);
    chosen = chosen || !m_random.chance(0.35) ? chosen : answer(view);
    chosen = chosen ? chosen : event(view, reserved);
    return chosen ? chosen : answer(view);
}

Input Autoplayer::next(const Simulation& simulation) {
    Reserved reserved;
    if (simulation.standIn()) {
        reserveForStandIn(reserved, simulation.standIn()->joint(), simulation.definition());
    }
    // Steps alternate with other inputs, as a game makes one step in a frame.
    m_hasJustStepped = !m_hasJustStepped && !simulation.machine().queue().empty() && !simulation.standIn();
    if (m_hasJustStepped) {
        return Input::step();
    }
    if (std::optional<Input> ending = outcome(simulation.machine(), reserved)) {
        return std::move(*ending);
    }
    if (m_waitsSinceMove >= waitsBetweenMoves) {
        m_waitsSinceMove = 0;
        if (std::optional<Input> chosen = move(simulation, reserved, "other")) {
            return std::move(*chosen);
        }
    }
    ++m_waitsSinceMove;
    return Input::wait(waitMilliseconds);
}

std::optional<Input> Autoplayer::outcome(const Machine& machine, const Reserved& reserved) {
    // So a task lasts about a second.
    constexpr double endsInOneWait = 0.05;
    const std::vector<Ongoing::Task>& tasks = machine.ongoing().tasks;
    for (std::size_t position = 0; position < tasks.size(); ++position) {
        const Definition& definition = machine.program().definition();
        if (!reserved.tasks.contains(definition.host[definition.taskOf(tasks[position].state)].name) &&
            m_random.chance(endsInOneWait)) {
            const bool fails = taskCanFail(definition, tasks[position].state) && m_random.chance(0.25);
            return inputToFinish(machine, position, !fails);
        }
    }
    return std::nullopt;
}

std::optional<Input> Autoplayer::setting(const MachineView& view, const Reserved& reserved) {
    const Definition& definition = view.definition();
    std::vector<const Definition::Field*> inputs;
    for (const Definition::Field& variable : definition.variables) {
        if (variable.input == InputKind::Always && !reserved.inputs.contains(variable.name)) {
            inputs.push_back(&variable);
        }
    }
    if (inputs.empty() || !m_random.chance(0.2)) {
        return std::nullopt;
    }
    const Definition::Field& variable = *inputs[below(inputs.size())];
    const Value value = valueFor(definition, variable);
    return value == view.machine().get(variable.name) ? std::nullopt
                                                      : std::optional(Input::set(variable.name, value));
}

std::optional<Input> Autoplayer::event(const MachineView& view, const Reserved& reserved) {
    // Mostly events that do something; but a game sends the others too.
    const bool takesAny = m_random.chance(0.15);
    const std::vector<Definition::Event>& events = view.definition().events;
    std::vector<Input> choices;
    for (int index = 0; std::cmp_less(index, events.size()); ++index) {
        if (events[index].isPrivate || reserved.events.contains(events[index].name)) {
            continue;
        }
        Input input = Input::send(events[index].name);
        std::vector<Value> params;
        for (const Definition::Field& param : events[index].params) {
            input.arguments.push_back({param.name, params.emplace_back(valueFor(view.definition(), param))});
        }
        if (takesAny || !view.preview({Event::Kind::Declared, index}, params, nullptr).empty()) {
            choices.push_back(std::move(input));
        }
    }
    return choices.empty() ? std::nullopt : std::optional(choices[below(choices.size())]);
}

std::optional<Input> Autoplayer::answer(const MachineView& view) {
    const std::vector<Definition::HostFunction>& functions = view.definition().host;
    std::vector<int> queries;
    for (int index = 0; std::cmp_less(index, functions.size()); ++index) {
        if (functions[index].result && view.needsStub(index)) {
            queries.push_back(index);
        }
    }
    if (queries.empty()) {
        return std::nullopt;
    }
    const int index = queries[below(queries.size())];
    const Definition::Field& result = *functions[index].result;
    const Value current = view.stubs().generalAnswer(index).value_or(result.initialValue());
    const Value value =
        result.type == Type::Bool ? Value(!current.asBool()) : valueFor(view.definition(), result);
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
        return m_random.chance(0.25) ? Value::nobody() : Value::agent(m_other);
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

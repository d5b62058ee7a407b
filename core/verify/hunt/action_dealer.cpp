#include "core/verify/hunt/action_dealer.h"

#include <cmath>

namespace statewick::search {
namespace {

using abstraction::Interval;

/// Some that a designer might type: at the ends of the cell, and inside it.
std::vector<double> roundNumbersIn(Interval cell, Type type) {
    constexpr double far = 1e5;
    const auto tidy = [](double value) { return std::round(value * 1000) / 1000; };
    const double low = cell.low < -far ? std::min(cell.high, 0.0) - 20 : tidy(cell.low);
    const double high = cell.high > far ? std::max(low, 0.0) + 20 : tidy(cell.high);
    std::vector<double> numbers;
    for (const double number : {low, high, std::round((low + high) / 2), tidy((low + high) / 2), low + 1,
                                high - 1, 0.0, 1.0, 2.0, 5.0}) {
        if (cell.contains(number) && (type == Type::Float || number == std::floor(number))) {
            numbers.push_back(number);
        }
    }
    return numbers.empty() ? std::vector{cell.low} : numbers;
}

} // namespace

ActionDealer::ActionDealer(const abstraction::Skeleton& skeleton, const abstraction::Precision& precision)
    : m_skeleton(skeleton), m_definition(skeleton.definition) {
    for (const Definition::HostFunction& function : m_definition.host) {
        const int index = static_cast<int>(m_answers.size());
        m_answers.push_back(!function.result ? Values{Value()}
                            : skeleton.cone.queries[index]
                                ? valuesOf(*function.result, precision.ofAnswer(index))
                                : Values{function.result->initialValue()});
        if (m_answers.back().size() > 1) {
            m_queries.push_back(index);
        }
    }
    for (int index = 0; std::cmp_less(index, m_definition.variables.size()); ++index) {
        if (m_definition.variables[index].input != InputKind::None && skeleton.cone.variables[index]) {
            m_inputs.emplace_back(index,
                                  valuesOf(m_definition.variables[index], precision.ofVariable(index)));
        }
    }
    for (const Definition::Event& event : m_definition.events) {
        std::vector<Values>& params = m_params.emplace_back();
        for (const Definition::Field& param : event.params) {
            params.push_back(valuesOf(param, precision.ofParam(static_cast<int>(m_params.size()) - 1,
                                                               static_cast<int>(params.size()))));
        }
    }
    if (skeleton.cone.readsSender) {
        m_senders.insert(m_senders.end(), {Value::agent("other1"), Value::agent("other2")});
    }
}

ActionDealer::Values ActionDealer::valuesOf(const Definition::Field& field,
                                            const abstraction::Partition& partition) const {
    Values values{field.initialValue()};
    if (field.enumeration >= 0) {
        values.clear();
        std::ranges::transform(m_definition.enums[field.enumeration].values, std::back_inserter(values),
                               &Definition::Enumeration::Item::name);
        return values;
    }
    for (const Interval cell : partition.cells) {
        const bool isName = isStringOrAgent(field.type);
        for (const double number :
             isName ? std::vector{cell.low, cell.high} : roundNumbersIn(cell, field.type)) {
            values.push_back(m_skeleton.ranges.valueOf(number, field.type));
        }
    }
    // A value that goes into a sum may have to be large to matter.
    if (partition.offers.size() > partition.cells.size()) {
        for (const double number : {10.0, 50.0, 1000.0}) {
            values.push_back(field.clamped(m_skeleton.ranges.valueOf(number, field.type)));
        }
    }
    return values;
}

Value ActionDealer::oneOf(const Values& values, const Machine& machine) {
    const std::span<const Value> held = machine.variables();
    const Value& value = values[below(values.size())];
    if (value.type() == Type::Agent && !held.empty()) {
        const Value& name = held[below(held.size())];
        return name.type() == Type::Agent && name != m_skeleton.original->defaultSelf() ? name : value;
    }
    return value;
}

PlayStep ActionDealer::dealEvent(const Machine& machine) {
    const abstraction::Skeleton::GameEvent* sent = nullptr;
    const auto isActive = [&](StateIndex source) { return machine.isActive(source); };
    for (int tries = 0;
         tries < 8 && (!sent || !(sent->isAlwaysNoticed || std::ranges::any_of(sent->listeners, isActive)));
         ++tries) {
        sent = &m_skeleton.gameEvents[below(m_skeleton.gameEvents.size())];
    }
    if (sent->event.kind == Event::Kind::Undeclared) {
        return {.kind = PlayStep::Kind::Send,
                .event = std::string(sent->params.front().text()),
                .sender = oneOf(m_senders, machine)};
    }
    PlayStep step{.kind = PlayStep::Kind::Send,
                  .event = m_definition.events[sent->event.index].name,
                  .sender = m_senders.size() > 1 ? oneOf(m_senders, machine) : Value::nobody()};
    for (const Values& values : m_params[sent->event.index]) {
        step.params.push_back(oneOf(values, machine));
    }
    return step;
}

std::int64_t ActionDealer::dealWait(const Machine& machine) {
    const EventList& timers = machine.timers();
    if (!timers.empty() && oneIn(2)) {
        // Up to a timer, or to just before it, where it may be overtaken.
        constexpr std::int64_t longest = 600'000;
        const std::int64_t left = timers[below(timers.size())].due - machine.now();
        return std::clamp<std::int64_t>(left - (oneIn(3) ? 100 : 0), 1, longest);
    }
    constexpr std::int64_t lengths[] = {0, 0, 0, 100, 1000, 10'000};
    return lengths[below(std::size(lengths))];
}

Reaction ActionDealer::dealReaction(const Machine& machine) {
    Reaction reaction{.kind = static_cast<Reaction::Kind>(below(4)), .call = oneIn(2) ? 0 : below(3)};
    if (reaction.kind == Reaction::Kind::Answer && !m_queries.empty()) {
        const int query = m_queries[below(m_queries.size())];
        reaction.answer = {query, {}, oneOf(m_answers[query], machine)};
    } else if (reaction.kind <= Reaction::Kind::Send && !m_skeleton.gameEvents.empty()) {
        // The state that hears it may only just be entered.
        const PlayStep sent = dealEvent(oneIn(2) ? machine : Machine(machine.sharedProgram()));
        reaction = {Reaction::Kind::Send, reaction.call, {}, sent.event, sent.params, sent.sender};
    } else if (reaction.kind <= Reaction::Kind::Send) {
        reaction.kind = Reaction::Kind::Finish;
    }
    return reaction;
}

Action ActionDealer::deal(const Machine& machine, const Action* last) {
    const bool hasStarted = machine.status() != Status::NotStarted;
    const std::vector<Ongoing::Task>& tasks = machine.ongoing().tasks;
    Action action;
    if (hasStarted && !tasks.empty() && oneIn(4)) {
        const StateIndex state = tasks[below(tasks.size())].state;
        action.call = {.kind = m_definition.host[m_definition.taskOf(state)].canFail && oneIn(3)
                                   ? PlayStep::Kind::Fail
                                   : PlayStep::Kind::Finish,
                       .state = state};
    } else if (hasStarted && !machine.queue().empty() && oneIn(2)) {
        action.call = {PlayStep::Kind::Step};
    } else if (hasStarted && !m_skeleton.gameEvents.empty() && !oneIn(3)) {
        action.call = dealEvent(machine);
    } else if (hasStarted) {
        action.call = {.kind = PlayStep::Kind::Wait, .milliseconds = dealWait(machine)};
    }
    const std::size_t steadiness = oneIn(3) ? 1 : 5;
    for (const Values& values : m_answers) {
        action.answers.push_back(last && (values.size() == 1 || !oneIn(steadiness))
                                     ? last->answers[action.answers.size()]
                                     : oneOf(values, machine));
    }
    for (const auto& [variable, values] : m_inputs) {
        // One that nobody has marked may well be meant as a constant, so a game that leaves it alone says
        // more.
        const Definition::Field& input = m_definition.variables[variable];
        if ((!hasStarted || input.input == InputKind::Always) &&
            oneIn((hasStarted ? 2 * steadiness : 2) * (input.isInferredInput ? 8 : 1))) {
            action.sets.emplace_back(variable, oneOf(values, machine));
        }
    }
    while (!m_definition.host.empty() && oneIn(8)) {
        action.call.reactions.push_back(dealReaction(machine));
    }
    action.seed = static_cast<std::uint32_t>(m_random());
    action.luck = oneIn(2) ? Action::Luck::Fair : oneIn(2) ? Action::Luck::Low : Action::Luck::High;
    action.drains = !oneIn(4);
    return action;
}

std::vector<Action> ActionDealer::dealIdleSecond(const Machine& machine, const Action& model,
                                                 bool doTasksFail) const {
    std::vector<Action> actions;
    for (const Ongoing::Task& task : machine.ongoing().tasks) {
        const bool fails = doTasksFail && m_definition.host[m_definition.taskOf(task.state)].canFail;
        actions.push_back(
            {{.kind = fails ? PlayStep::Kind::Fail : PlayStep::Kind::Finish, .state = task.state},
             model.sets,
             model.answers,
             static_cast<std::uint32_t>(machine.now())});
    }
    actions.push_back({{.kind = PlayStep::Kind::Wait, .milliseconds = 1000},
                       model.sets,
                       model.answers,
                       static_cast<std::uint32_t>(machine.now())});
    return actions;
}

} // namespace statewick::search

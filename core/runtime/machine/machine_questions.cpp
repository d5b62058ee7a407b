// What can be asked of a machine without changing it.
#include "core/runtime/machine/machine.h"

#include "core/runtime/machine/params.h"
#include "core/runtime/machine/selector.h"

#include <algorithm>

namespace statewick {
namespace {

/// Keeps hooks, faults and rolls from the game, for nothing is really happening.
class QueriesOnly : public Host {
public:
    explicit QueriesOnly(Host* game) : Host(Hooks::None), m_game(game) {}

    std::optional<Value> query(int function, std::span<const Value> arguments) override {
        return m_game ? m_game->query(function, arguments) : std::nullopt;
    }
    std::optional<Value> self() override { return m_game ? m_game->self() : std::nullopt; }

private:
    Host* m_game;
};

} // namespace

MachineState Machine::stateToLookAt() const {
    MachineState copy(*m_program);
    copy.bits = m_state.bits;
    copy.values = m_state.values;
    copy.event = m_state.event;
    copy.sender = m_state.sender;
    copy.random = m_state.random;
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
           !preview({Event::Kind::Declared, event}, arranged, &host).empty();
}

std::vector<int> Machine::preview(Event event, std::span<const Value> params, Host* host,
                                  Observer* observer) const {
    std::vector<int> transitions;
    if (status() != Status::Running) {
        return transitions;
    }
    MachineState copy = stateToLookAt();
    const StepContext context(*m_program, copy, host, observer);
    if (event.kind != Event::Kind::None) {
        copy.event = event;
        copy.sender = event.kind >= Event::Kind::Done ? context.self() : Value::nobody();
        std::ranges::copy(params, context.currentParams().begin());
    }
    CodeRunner runner(context);
    Selector(context, runner).select(event);
    std::ranges::transform(context.workspace.chosen, std::back_inserter(transitions), &Chosen::transition);
    return transitions;
}

Result<Value> Machine::evaluate(const Node& expression, Host* host) const {
    MachineState copy = stateToLookAt();
    const StepContext context(*m_program, copy, host, nullptr);
    Evaluator evaluator(context);
    Value value = evaluator.value(expression);
    if (evaluator.failed()) {
        return Error{evaluator.takeFailure()};
    }
    return value;
}

} // namespace statewick

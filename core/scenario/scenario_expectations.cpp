#include "core/scenario/scenario_runner.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/scenario/wording.h"

#include <algorithm>
#include <set>

namespace statewick {
namespace {

void collectVariables(const Node& node, std::set<int>& variables) {
    if (node.op == Op::Variable) {
        variables.insert(node.index);
    }
    for (const Node& argument : node.args) {
        collectVariables(argument, variables);
    }
}

std::string describeCallsMade(std::span<const Simulation::Call> calls) {
    constexpr std::size_t shown = 10;
    std::vector<std::string> made;
    for (const Simulation::Call& call : calls.first(std::min(calls.size(), shown))) {
        made.push_back(describeCall(call.name, call.arguments));
    }
    return made.empty() ? phrase("there were none") : phrase("the calls were {}", join(made, ", "));
}

} // namespace

void ScenarioRunner::expectTrue(const Syntax& condition) {
    const Node node = m_typer->expect(condition, Type::Bool, phrase("what is expected"));
    if (const std::optional<Value> value = evaluate(node); value && !value->asBool()) {
        fail(phrase("expected {}, but {}", condition.span.of(m_text), describeMachine(node)));
    }
}

std::string ScenarioRunner::describeMachine(const Node& about) const {
    const Machine& machine = m_subject.machine();
    std::vector<std::string> states;
    for (const StateIndex leaf : machine.activeLeaves()) {
        states.push_back(m_definition.tree.path(leaf));
    }
    std::set<int> variables;
    collectVariables(about, variables);
    std::vector<std::string> values;
    values.reserve(variables.size());
    for (const int variable : variables) {
        values.push_back(m_definition.variables[variable].name + " = " +
                         toLiteral(machine.variables()[variable]));
    }
    return values.empty() ? phrase("the machine is in {}", join(states, ", "))
                          : phrase("the machine is in {} with {}", join(states, ", "), join(values, ", "));
}

void ScenarioRunner::expectReply(bool accepted) {
    if (!m_memory.lastAccepted) {
        fail(phrase("expected an event to be {}, but none has been handled; put this after a send, or under "
                    "stepped pacing after a step",
                    accepted ? "accepted" : "refused"));
    } else if (*m_memory.lastAccepted != accepted) {
        fail(accepted ? phrase("expected the event to be accepted, but it was not; {}", describeMachine({}))
                      : phrase("expected the event to be refused, but it was not; {}", describeMachine({})));
    }
}

void ScenarioRunner::expectCalled(const Syntax& command, bool wanted) {
    const int index = command.name.empty() ? -1 : findHostFunction(command, false);
    const bool checksArguments = index >= 0 && !command.children.empty();
    const auto arguments = evaluateAll(
        checksArguments ? m_typer->hostArguments(command, m_definition.host[index]) : std::vector<Node>());
    if (!arguments) {
        return;
    }
    const auto matches = [&](const Simulation::Call& call) {
        return index < 0 || (call.name == command.name && (!checksArguments || call.arguments == *arguments));
    };
    if (std::ranges::any_of(m_memory.lastCalls, matches) == wanted) {
        return;
    }
    const std::string made = describeCallsMade(m_memory.lastCalls);
    const std::string what = checksArguments ? describeCall(command.name, *arguments) : command.name;
    if (what.empty()) {
        fail(wanted ? phrase("expected a call, but {}", made) : phrase("expected no call, but {}", made));
    } else {
        fail(wanted ? phrase("expected a call of {}, but {}", what, made)
                    : phrase("expected no call of {}, but {}", what, made));
    }
}

} // namespace statewick

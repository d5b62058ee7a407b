#include "core/debug/scenario_writer.h"

#include "core/expr/lexer.h"
#include "core/runtime/text.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace statewick {
namespace {

constexpr std::int32_t longestWait = std::numeric_limits<std::int32_t>::max();
constexpr std::size_t mostCallsExpected = 8;

bool canBeWritten(const Value& value) {
    return (value.type() != Type::Float || std::isfinite(value.asFloat())) &&
           value.text().find('\r') == std::string_view::npos;
}

std::string writtenValue(const Value& value) {
    // Its digits alone are more than an int holds.
    const bool isSmallestInt = value == Value(std::numeric_limits<std::int32_t>::min());
    return isSmallestInt ? "(-2147483647 - 1)" : toLiteral(value);
}

std::string writtenArguments(const Input::Arguments& arguments) {
    std::vector<std::string> texts;
    for (const Input::Argument& argument : arguments) {
        texts.push_back((argument.name.empty() ? "" : argument.name + ": ") + writtenValue(argument.value));
    }
    return texts.empty() ? "" : '(' + join(texts, ", ") + ')';
}

std::string writtenDuration(std::int64_t milliseconds) {
    const bool isWholeSeconds = milliseconds > 0 && milliseconds % 1000 == 0;
    return isWholeSeconds ? std::to_string(milliseconds / 1000) + 's' : std::to_string(milliseconds) + "ms";
}

} // namespace

void ScenarioWriter::write(std::span<const Input> inputs) {
    while (!inputs.empty()) {
        std::size_t done = 1;
        if (inputs.front().kind == Input::Kind::Wait) {
            done = writeWaits(inputs);
        } else if (inputs.front().kind != Input::Kind::Edit && inputs.front().kind != Input::Kind::Failure) {
            writeOne(inputs.front());
        }
        inputs = inputs.subspan(done);
    }
}

std::size_t ScenarioWriter::writeWaits(std::span<const Input> inputs) {
    const Simulation::Snapshot before = m_simulation.snapshot();
    m_trial.returnTo(before);
    const std::vector<StateIndex> leaves = machine().activeLeaves();
    std::vector<Simulation::Call> calls;
    std::size_t faults = 0;
    std::int64_t total = 0;
    std::size_t count = 0;
    // Up to the first wait that ends in other states, so that those are expected in their turn.
    while (count < inputs.size() && inputs[count].kind == Input::Kind::Wait &&
           (count == 0 ||
            (total + inputs[count].amount <= longestWait && m_trial.machine().activeLeaves() == leaves))) {
        const Simulation::Report report = m_trial.apply(inputs[count]);
        calls.insert(calls.end(), report.calls.begin(), report.calls.end());
        faults += report.faults.size();
        total += inputs[count++].amount;
    }
    // Without `tickEvery` each wait ends in a tick, so one long wait may not do what many short ones did.
    const std::string apart = *m_trial.machine().save();
    m_trial.returnTo(before);
    const Simulation::Report joined = m_trial.apply(Input::wait(total));
    if (joined.calls == calls && joined.faults.size() == faults && *m_trial.machine().save() == apart) {
        writeOne(Input::wait(total));
    } else {
        std::ranges::for_each(inputs.first(count), [this](const Input& wait) { writeOne(wait); });
    }
    return count;
}

std::string ScenarioWriter::lineFor(const Input& input) const {
    const Definition& definition = m_simulation.definition();
    switch (input.kind) {
    case Input::Kind::Send:
        return "send " + spellEventName(input.name) + writtenArguments(input.arguments);
    case Input::Kind::Step:
        return "step";
    case Input::Kind::Wait:
        return "wait " + writtenDuration(input.amount);
    case Input::Kind::Set:
        return (machine().status() == Status::NotStarted ? "setup " : "set ") + input.name + " = " +
               writtenValue(input.value);
    case Input::Kind::Stub:
        return "stub " + input.name + writtenArguments(input.arguments) + " = " + writtenValue(input.value);
    case Input::Kind::Seed:
        return "seed " + std::to_string(input.amount);
    case Input::Kind::Roll:
        return "roll " + writtenValue(input.value);
    case Input::Kind::Jump:
        for (StateIndex state = rootState + 1; state < definition.tree.size(); ++state) {
            if (definition.states[state].id == input.name) {
                return "jump " + spellStateReference(definition.tree.shortestReference(state));
            }
        }
        return {};
    case Input::Kind::Restore:
        return "restore " + std::string(input.value.text());
    default:
        return {};
    }
}

void ScenarioWriter::writeOne(const Input& input) {
    if (const std::string line = lineFor(input); !line.empty()) {
        m_text += line + '\n';
    }
    const std::vector<Value> before(machine().variables().begin(), machine().variables().end());
    const Simulation::Report report = m_simulation.apply(input);
    expectReport(report);
    // The `expect` after the start is also what starts the machine at this point of the scenario.
    if (machine().status() != Status::NotStarted && input.kind != Input::Kind::Set) {
        expectChanges(before, input.kind == Input::Kind::Start);
    }
}

void ScenarioWriter::expectReport(const Simulation::Report& report) {
    for (const std::string& fault : report.faults) {
        m_hasFaults = true;
        m_text += "# fault: " + join(split(fault, '\n'), " ") + '\n';
    }
    if (report.accepted) {
        m_text += *report.accepted ? "expect accepted\n" : "expect refused\n";
    }
    std::vector<std::string> lines;
    for (const Simulation::Call& call : report.calls) {
        if (lines.size() == mostCallsExpected || call.name.starts_with('@') ||
            !std::ranges::all_of(call.arguments, canBeWritten)) {
            continue;
        }
        std::vector<std::string> arguments;
        std::ranges::transform(call.arguments, std::back_inserter(arguments), writtenValue);
        std::string line = "expect called " + call.name + '(' + join(arguments, ", ") + ")\n";
        if (std::ranges::count(lines, line) == 0) {
            lines.push_back(std::move(line));
        }
    }
    m_text += join(lines, "");
}

void ScenarioWriter::expectChanges(const std::vector<Value>& variablesBefore, bool statesAlways) {
    const Definition& definition = m_simulation.definition();
    std::vector<std::string> facts;
    if (std::vector<StateIndex> leaves = machine().activeLeaves();
        statesAlways || leaves != m_expectedLeaves) {
        for (const StateIndex leaf : leaves) {
            facts.push_back("in(" + spellStateReference(definition.tree.shortestReference(leaf)) + ')');
        }
        m_expectedLeaves = std::move(leaves);
    }
    for (std::size_t index = 0; index < variablesBefore.size(); ++index) {
        if (const Value& value = machine().variables()[index];
            value != variablesBefore[index] && canBeWritten(value)) {
            facts.push_back(definition.variables[index].name + " == " + writtenValue(value));
        }
    }
    if (!facts.empty()) {
        m_text += "expect " + join(facts, " && ") + '\n';
    }
}

} // namespace statewick

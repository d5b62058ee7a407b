#include "core/debug/scenario_writer.h"

#include "core/base/text.h"
#include "core/debug/scenario_words.h"
#include "core/expr/lexer.h"
#include "core/scenario/wording.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

bool isPlainWait(const Input& input) {
    return input.kind == Input::Kind::Wait && input.during.empty();
}

} // namespace

void ScenarioWriter::write(std::span<const Input> inputs) {
    while (!inputs.empty()) {
        std::size_t done = 1;
        if (isPlainWait(inputs.front())) {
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
    while (count < inputs.size() && isPlainWait(inputs[count]) &&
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
    if (input.kind != Input::Kind::Jump) {
        return scenarioLineFor(input, machine());
    }
    const Definition& definition = m_simulation.definition();
    for (StateIndex state = rootState + 1; state < definition.tree.size(); ++state) {
        if (definition.states[state].id == input.name) {
            return "jump " + spellStateReference(definition.tree.shortestReference(state));
        }
    }
    return {};
}

void ScenarioWriter::writeOne(const Input& input) {
    if (const std::string line = lineFor(input); !line.empty()) {
        m_text += line + '\n';
    }
    const std::vector<Value> before(machine().variables().begin(), machine().variables().end());
    const Simulation::Report report = m_simulation.apply(input);
    expectReport(report);
    // The `expect` after the start is also what starts the machine at this point of the scenario.
    if (machine().status() != Status::NotStarted && input.kind != Input::Kind::Set && input.during.empty()) {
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
    constexpr std::size_t mostCallsExpected = 8;
    std::vector<std::string> lines;
    for (const Simulation::Call& call : report.calls) {
        if (lines.size() == mostCallsExpected || call.name.starts_with('@') ||
            !std::ranges::all_of(call.arguments, canBeWritten)) {
            continue;
        }
        std::string line =
            "expect called " + describeCall(machine().program(), call.name, call.arguments) + '\n';
        if (std::ranges::count(lines, line) == 0) {
            lines.push_back(std::move(line));
        }
    }
    m_text += join(lines, "");
}

void ScenarioWriter::expectChanges(const std::vector<Value>& variablesBefore, bool statesAlways) {
    const bool hasMoved =
        std::exchange(m_expectedLeaves, machine().activeLeaves()) != machine().activeLeaves();
    const std::vector<std::string> facts = factsOf(machine(), statesAlways || hasMoved, variablesBefore);
    if (!facts.empty()) {
        m_text += "expect " + join(facts, " && ") + '\n';
    }
}

} // namespace statewick::inline analysis

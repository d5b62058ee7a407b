#include "editor/debugger/simulator.h"

#include <algorithm>

namespace statewick {

namespace {

bool isUnknownInAdvance(const Definition& definition, const Node& node) {
    if (node.op == Op::Guard) {
        return isUnknownInAdvance(definition, definition.guards[node.index].code->tree);
    }
    constexpr Op unknowable[] = {Op::Param,   Op::EventName, Op::EventSender,
                                 Op::EventDt, Op::Random,    Op::Chance};
    const auto isUnknown = [&](const Node& argument) { return isUnknownInAdvance(definition, argument); };
    return std::ranges::find(unknowable, node.op) != std::end(unknowable) ||
           std::ranges::any_of(node.args, isUnknown);
}

bool hasWayBack(const Machine& machine, StateIndex state) {
    const StateTree& tree = machine.program().definition().tree;
    return state != noState &&
           (!machine.stacks().top(state).empty() || hasWayBack(machine, tree.parent(state)));
}

/// Whether its source is active and nothing known rules it out. A guard that depends on the event or on luck
/// may pass.
bool couldFire(Simulation& simulation, const Definition::Transition& transition) {
    const Machine& machine = simulation.machine();
    const auto isActive = [&](StateIndex state) { return machine.isActive(state); };
    if (machine.status() != Status::Running || !isActive(transition.source) ||
        std::ranges::any_of(transition.except, isActive) ||
        (transition.sparesItsTargets() && std::ranges::all_of(transition.targets, isActive)) ||
        (transition.pop && !hasWayBack(machine, transition.source))) {
        return false;
    }
    if (!transition.guard || isUnknownInAdvance(simulation.definition(), transition.guard->tree)) {
        return true;
    }
    const Result<Value> verdict = simulation.evaluate(transition.guard->tree);
    return verdict && verdict->asBool();
}

} // namespace

Simulator::Simulator() {
    m_frames.setInterval(std::chrono::milliseconds(16));
    connect(&m_frames, &QTimer::timeout, this, &Simulator::playFrame);
}

void Simulator::start(std::shared_ptr<const Program> program) {
    m_program = std::move(program);
    m_log.clear();
    m_taken.clear();
    m_simulation = std::make_unique<Simulation>(m_program, [this](LogRow row) {
        if (m_newRows.size() >= 2 * std::size_t{LogModel::mostRows}) {
            m_newRows.erase(m_newRows.begin(), m_newRows.begin() + LogModel::mostRows);
        }
        m_newRows.push_back(std::move(row));
    });
    m_simulation->seed(static_cast<std::uint64_t>(m_seed));
    for (const auto& [name, answer] : m_answers) {
        const int function = m_program->findHostFunction(name);
        const auto result = function < 0 ? std::nullopt : m_program->definition().host[function].result;
        if (result && result->type == answer.type()) {
            m_simulation->stubs().answer(function, answer);
        }
    }
    m_simulation->start();
    emit started();
    publish();
}

void Simulator::stop() {
    m_frames.stop();
    if (std::exchange(m_simulation, nullptr)) {
        emit stopped();
    }
}

void Simulator::send(std::string_view event, std::span<const NamedValue> params) {
    m_simulation->send(event, params);
    publish();
}

void Simulator::step() {
    m_simulation->step();
    publish();
}

void Simulator::wait(std::int64_t milliseconds) {
    m_simulation->wait(milliseconds);
    publish();
}

void Simulator::waitForNextTimer() {
    const Machine& machine = m_simulation->machine();
    if (!machine.timers().empty()) {
        wait(machine.timers()[0].due - machine.now());
    }
}

void Simulator::setVariable(std::string_view name, const Value& value) {
    m_simulation->set(name, value);
    publish();
}

void Simulator::stub(int function, const Value& answer) {
    m_answers.insert_or_assign(m_program->definition().host[function].name, answer);
    m_simulation->stubs().answer(function, answer);
    publish();
}

void Simulator::setPlaying(bool playing) {
    if (playing && isOn()) {
        m_sinceLastFrame.start();
        m_frames.start();
    } else {
        m_frames.stop();
    }
    if (isOn()) {
        emit changed();
    }
}

void Simulator::playFrame() {
    // After a stall, catching up all at once would only stall again.
    constexpr qint64 longestFrame = 100;
    m_carry += static_cast<double>(std::min(m_sinceLastFrame.restart(), longestFrame)) * m_speed;
    const auto whole = static_cast<std::int64_t>(m_carry);
    m_carry -= static_cast<double>(whole);
    const bool waitFaulted = whole > 0 && !m_simulation->wait(whole).faults.empty();
    const bool stepFaulted = !m_simulation->step().faults.empty();
    if (waitFaulted || stepFaulted || m_simulation->machine().status() != Status::Running) {
        m_frames.stop();
    }
    publish();
}

void Simulator::publish() {
    std::vector<int> taken;
    for (const LogRow& row : m_newRows) {
        taken.insert(taken.end(), row.transitions.begin(), row.transitions.end());
    }
    if (!taken.empty()) {
        std::ranges::sort(taken);
        taken.erase(std::unique(taken.begin(), taken.end()), taken.end());
        m_taken = std::move(taken);
        ++m_takenSerial;
    }
    m_live.clear();
    for (const Definition::Transition& transition : m_program->definition().transitions) {
        if (couldFire(*m_simulation, transition)) {
            m_live.push_back(&transition);
        }
    }
    m_log.append(std::exchange(m_newRows, {}));
    emit changed();
}

} // namespace statewick

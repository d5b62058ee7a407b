#include "core/scenario/simulation.h"

#include <fmt/core.h>

namespace statewick {

Simulation::Simulation(std::shared_ptr<const Program> program, LogRecorder::Sink sink)
    : m_machine(std::move(program), this), m_coverage(definition()) {
    m_machine.setObserver(this);
    if (sink) {
        m_recorder.emplace(m_machine, std::move(sink));
    }
}

Simulation::Report Simulation::start(std::span<const NamedValue> setup) {
    m_machine.start(setup);
    return finishCall();
}

Simulation::Report Simulation::send(std::string_view event, std::span<const NamedValue> params) {
    const bool hasEnded = m_machine.status() > Status::Running;
    if (hasEnded && m_recorder) {
        m_recorder->beginOther(std::string(event));
        m_recorder->note(LogRow::Detail::Kind::Refusal, "ignored: the machine has ended");
    }
    const Reply reply = m_machine.send(event, params);
    if (definition().pacing == Pacing::Stepped && reply == Reply::Refused) {
        Report report = finishCall();
        report.wasRefusedInput = true;
        return report;
    }
    return finishCall(reply);
}

Simulation::Report Simulation::step() {
    return finishCall(m_machine.step());
}

Simulation::Report Simulation::wait(std::int64_t milliseconds) {
    m_machine.advance(milliseconds);
    return finishCall();
}

Simulation::Report Simulation::set(std::string_view variable, const Value& value) {
    if (m_recorder && m_machine.status() != Status::NotStarted) {
        m_recorder->beginOther(fmt::format("set {}", variable));
    }
    m_machine.set(variable, value);
    return finishCall();
}

Simulation::Report Simulation::finishCall(Reply reply) {
    if (m_recorder) {
        m_recorder->finish();
    }
    if (reply != Reply::Queued) {
        m_report.accepted = reply == Reply::Accepted;
    }
    return std::exchange(m_report, {});
}

void Simulation::note(LogRow::Detail::Kind kind, const std::function<std::string()>& text) {
    if (m_recorder && m_recorder->hasRow()) {
        m_recorder->note(kind, text());
    }
}

std::optional<Value> Simulation::query(int function, std::span<const Value> arguments) {
    return m_stubs.query(function, arguments);
}

void Simulation::command(int function, std::span<const Value> arguments) {
    const std::string& name = definition().host[function].name;
    m_report.calls.push_back({name, {arguments.begin(), arguments.end()}});
    note(LogRow::Detail::Kind::Call, [&] { return "call " + describeCall(name, arguments); });
}

void Simulation::message(int event, const Value& recipient, std::span<const Value> params) {
    Call call{"@send", {definition().events[event].name, recipient}};
    call.arguments.insert(call.arguments.end(), params.begin(), params.end());
    m_report.calls.push_back(std::move(call));
    // A delayed message leaves between two events.
    if (m_recorder && m_recorder->rowTime() != m_machine.now()) {
        m_recorder->beginOther("delayed send");
    }
    note(LogRow::Detail::Kind::Call, [&] {
        return fmt::format("send {} to {}", describeEvent(definition().events[event], params),
                           toLiteral(recipient));
    });
}

void Simulation::log(const Value& value) {
    note(LogRow::Detail::Kind::Log, [&] { return "log " + toLiteral(value); });
}

void Simulation::fault(const Fault& fault) {
    m_report.faults.push_back(fault.message);
    if (m_recorder && !m_recorder->hasRow()) {
        m_recorder->beginOther("input");
    }
    note(LogRow::Detail::Kind::Fault, [&] { return "fault: " + fault.message; });
}

std::optional<Value> Simulation::takeRoll(Type type) {
    if (m_rolls.empty()) {
        return std::nullopt;
    }
    const Value next = m_rolls.front();
    m_rolls.pop_front();
    if (next.type() != type) {
        fault({Fault::Kind::Code, fmt::format("the roll {} was not used, because this draw needs {}",
                                              toLiteral(next), withArticle(type))});
        return std::nullopt;
    }
    return next;
}

std::optional<std::int32_t> Simulation::random(std::int32_t /*low*/, std::int32_t /*high*/) {
    const std::optional<Value> roll = takeRoll(Type::Int);
    return roll ? std::optional(roll->asInt()) : std::nullopt;
}

std::optional<bool> Simulation::chance(double /*probability*/) {
    const std::optional<Value> roll = takeRoll(Type::Bool);
    return roll ? std::optional(roll->asBool()) : std::nullopt;
}

void Simulation::eventTaken(Event event, std::span<const Value> params, bool wasRaised) {
    if (m_recorder) {
        m_recorder->begin(event, params, wasRaised);
    }
}

void Simulation::guardJudged(int transition, bool passed) {
    if (m_recorder && !passed) {
        m_recorder->guardFailed(transition);
    }
}

void Simulation::vetoed(int transition, StateIndex by) {
    if (m_recorder) {
        m_recorder->vetoed(transition, by);
    }
}

void Simulation::transitionTaken(int transition) {
    m_coverage.transitions[transition] = true;
    if (m_recorder) {
        m_recorder->transitionTaken(transition);
    }
}

void Simulation::stateExited(StateIndex state) {
    note(LogRow::Detail::Kind::Exit, [&] { return "exit " + definition().tree.path(state); });
}

void Simulation::stateEntered(StateIndex state) {
    m_coverage.states[state] = true;
    note(LogRow::Detail::Kind::Entry, [&] { return "enter " + definition().tree.path(state); });
}

void Simulation::variableChanged(int variable, const Value& before, const Value& after) {
    note(LogRow::Detail::Kind::Change, [&] {
        return fmt::format("{}: {} → {}", definition().variables[variable].name, toLiteral(before),
                           toLiteral(after));
    });
}

} // namespace statewick

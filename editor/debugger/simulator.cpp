#include "editor/debugger/simulator.h"

#include "editor/document/qt_strings.h"

#include <algorithm>

namespace statewick {

Simulator::Simulator() {
    m_frames.setInterval(std::chrono::milliseconds(16));
    connect(&m_frames, &QTimer::timeout, this, &Simulator::playFrame);
}

void Simulator::beginSession(std::unique_ptr<DebugSession> session) {
    m_session = std::move(session);
    m_autoplayer = Autoplayer(static_cast<std::uint64_t>(m_seed));
    m_owed = 0;
    m_notice.clear();
}

void Simulator::start(std::shared_ptr<const Program> program) {
    beginSession(std::make_unique<DebugSession>(std::move(program)));
    if (m_seed != 0) {
        m_session->perform(Input::seed(m_seed));
    }
    for (const Definition::HostFunction& function : simulation().definition().host) {
        const auto answer = m_answers.find(function.name);
        if (answer != m_answers.end() && function.result && function.result->type == answer->second.type()) {
            m_session->perform(Input::stub(function.name, answer->second));
        }
    }
    m_session->setBreakpoints(m_breakpoints);
    m_driveBeforePause = Drive::Still;
    apply(Input::start());
    emit started();
    publish();
}

void Simulator::adopt(std::unique_ptr<DebugSession> session) {
    halt();
    beginSession(std::move(session));
    const Moment shown = m_session->cursor();
    m_session->seek(m_session->end());
    m_endTime = simulation().machine().now();
    m_session->seek(shown);
    m_session->setBreakpoints(m_breakpoints);
    if (const Journal::Entry* entry = m_session->currentEntry();
        entry && m_session->journal().input(entry->end.input).kind == Input::Kind::Failure) {
        m_notice = tr("Failed at %1: %2").arg(toQString(entry->row.event), toQString(entry->row.outcome));
    }
    emit started();
    publish();
}

void Simulator::restart() {
    if (isOn()) {
        start(m_session->program());
    }
}

void Simulator::stop() {
    halt();
    if (std::exchange(m_session, nullptr)) {
        emit stopped();
    }
}

QString Simulator::notice() const {
    const std::string& reason = m_session->pauseReason();
    return reason.empty() ? m_notice : tr("Paused: %1").arg(toQString(reason));
}

QString Simulator::whyNot(const std::string& transition) const {
    return toQString(whyNotTaken(simulation(), transition, [this](int event) { return paramsOf(event); }));
}

std::vector<Value> Simulator::paramsOf(int index) const {
    const Definition::Event& event = simulation().definition().events[index];
    std::vector<Value> values;
    for (const Definition::Field& param : event.params) {
        const auto typed = m_params.find({event.name, param.name});
        const bool suits = typed != m_params.end() && typed->second.type() == param.type;
        values.push_back(suits ? typed->second : param.value.value_or(param.initialValue()));
    }
    return values;
}

bool Simulator::apply(const Input& input) {
    m_notice.clear();
    const bool hasFault = m_session->perform(input);
    const bool isPaused = !m_session->pauseReason().empty();
    if (!hasFault && !isPaused && simulation().machine().status() <= Status::Running) {
        m_driveBeforePause = Drive::Still;
        return true;
    }
    const Drive before = m_drive;
    halt();
    if (hasFault && before != Drive::Still) {
        m_notice = tr("Stopped at a fault. The log says where.");
    }
    m_driveBeforePause = isPaused && !hasFault ? before : Drive::Still;
    return false;
}

void Simulator::perform(std::span<const Input> inputs) {
    if (!isOn()) {
        return;
    }
    for (const Input& input : inputs) {
        if (!apply(input) && !m_session->pauseReason().empty()) {
            break;
        }
    }
    publish();
}

void Simulator::send(std::string_view name) {
    const int event = isOn() ? simulation().machine().program().findEvent(name) : -1;
    if (event < 0) {
        return;
    }
    Input input = Input::send(std::string(name));
    for (const Value& value : paramsOf(event)) {
        input.arguments.push_back(
            {simulation().definition().events[event].params[input.arguments.size()].name, value});
    }
    perform(input);
}

void Simulator::setParam(const std::string& event, const std::string& param, const Value& value) {
    m_params.insert_or_assign({event, param}, value);
    publish();
}

void Simulator::stub(const std::string& query, const Value& answer) {
    m_answers.insert_or_assign(query, answer);
    perform(Input::stub(query, answer));
}

void Simulator::waitForNextTimer() {
    if (isOn() && !simulation().machine().timers().empty()) {
        perform(Input::wait(simulation().machine().timers()[0].due - simulation().machine().now()));
    }
}

QString Simulator::provoke(const std::string& id) {
    if (!isOn()) {
        return {};
    }
    const Machine& machine = simulation().machine();
    const Definition& definition = simulation().definition();
    const auto found = std::ranges::find(definition.transitions, id, &Definition::Transition::id);
    if (found == definition.transitions.end()) {
        return {};
    }
    const Event trigger =
        triggerOf(machine.program(), static_cast<int>(found - definition.transitions.begin()));
    if (trigger.kind == Event::Kind::Declared && !definition.events[trigger.index].isPrivate) {
        send(definition.events[trigger.index].name);
        return {};
    }
    for (std::size_t position = 0; position < machine.timers().size(); ++position) {
        const Envelope& timer = machine.timers()[position];
        if (timer.event.kind == Event::Kind::Timer && definition.transitions[timer.event.index].id == id) {
            perform(Input::wait(timer.due - machine.now()));
            return {};
        }
    }
    if (QString obstacle = whyNot(id); !obstacle.isEmpty()) {
        return obstacle;
    }
    if (trigger.kind > Event::Kind::Tick) {
        return tr("Only the chart itself can set this off.");
    }
    const std::int64_t period = std::max(definition.tickEvery, 1);
    perform(Input::wait(period - machine.now() % period));
    return {};
}

void Simulator::setProgram(std::shared_ptr<const Program> program) {
    if (isOn()) {
        m_notice.clear();
        m_session->setProgram(std::move(program));
        publish();
    }
}

void Simulator::seek(Moment moment) {
    if (isOn()) {
        halt();
        m_notice.clear();
        m_session->seek(moment);
        publish();
    }
}

void Simulator::stepBack() {
    if (const std::optional<Moment> moment = isOn() ? m_session->previousStep() : std::nullopt) {
        seek(*moment);
    }
}

void Simulator::stepForward() {
    if (const std::optional<Moment> moment = isOn() ? m_session->nextStep() : std::nullopt) {
        seek(*moment);
    }
}

void Simulator::carryOn() {
    if (!isOn() || m_drive != Drive::Still) {
        return;
    }
    m_notice.clear();
    m_session->runForward();
    if (m_session->pauseReason().empty()) {
        setDrive(m_driveBeforePause);
    } else {
        publish();
    }
}

bool Simulator::hasBreakpoint(const Breakpoint& breakpoint) const {
    return std::ranges::count(m_breakpoints, breakpoint) > 0;
}

void Simulator::toggleBreakpoint(const Breakpoint& breakpoint) {
    if (std::erase(m_breakpoints, breakpoint) == 0) {
        m_breakpoints.push_back(breakpoint);
    }
    if (isOn()) {
        m_session->setBreakpoints(m_breakpoints);
    }
    emit breakpointsChanged();
}

void Simulator::publish() {
    if (!isOn()) {
        return;
    }
    if (m_session->isAtEnd()) {
        m_endTime = simulation().machine().now();
    }
    m_prospects = prospectsOf(simulation(), [this](int event) { return paramsOf(event); });
    emit changed();
}

} // namespace statewick

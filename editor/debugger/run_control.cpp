#include "editor/debugger/run_control.h"

#include "core/scenario/tasks.h"
#include "editor/widgets/qt_strings.h"

#include <algorithm>

namespace statewick {

RunControl::RunControl() {
    m_frames.setInterval(std::chrono::milliseconds(16));
    connect(&m_frames, &QTimer::timeout, this, &RunControl::playFrame);
}

void RunControl::beginSession(std::unique_ptr<Session> session) {
    m_session = std::move(session);
    m_watched = nullptr;
    m_endTime = m_session->now();
    m_enabledSet = {};
    m_owed = 0;
    m_notice.clear();
    m_driveBeforePause = Drive::Still;
    followSession();
}

void RunControl::adoptSession(std::unique_ptr<Session> adopted, const QString& remark,
                              const std::function<void()>& atItsEnd) {
    halt();
    const Moment shown = adopted->cursor();
    adopted->seek(adopted->end());
    beginSession(std::move(adopted));
    atItsEnd();
    m_session->seek(shown);
    applyBreakpoints();
    remark.isEmpty() ? noticeFailure() : setNotice(remark);
    emit started();
    publish();
}

bool RunControl::isStill() const {
    return m_watched ? m_watched->isPaused() && m_watched->canPause() : m_drive == Drive::Still;
}

void RunControl::playOrPause() {
    if (!m_watched) {
        setDrive(m_drive == Drive::Still ? Drive::Playing : Drive::Still);
    } else if (m_watched->isPaused()) {
        carryOn();
    } else if (m_watched->canPause()) {
        m_watched->setPaused(true);
    }
}

void RunControl::passToGame(const Input& input) {
    m_session->seek(m_session->end());
    m_notice = m_watched->perform(input) ? QString() : tr("Only the game moves its clock.");
}

void RunControl::stop() {
    m_watched = nullptr;
    halt();
    if (std::exchange(m_session, nullptr)) {
        followSession();
        emit stopped();
    }
}

QString RunControl::notice() const {
    const std::string& reason = m_session->pauseReason();
    return reason.empty() ? m_notice : tr("Paused: %1").arg(toQString(reason));
}

void RunControl::noticeFailure() {
    if (const Journal::Entry* entry = m_session->currentEntry();
        entry && m_session->journal().input(entry->end.input).kind == Input::Kind::Failure) {
        m_notice = tr("Failed at %1: %2").arg(toQString(entry->row.event), toQString(entry->row.outcome));
    }
}

bool RunControl::apply(const Input& input) {
    m_notice.clear();
    const bool hasFault = m_session->perform(addressed(input));
    const bool isPaused = !m_session->pauseReason().empty();
    if (!hasFault && !isPaused && ending().isEmpty()) {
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

void RunControl::perform(std::span<const Input> inputs) {
    if (!isOn()) {
        return;
    }
    for (const Input& input : inputs) {
        if (m_watched) {
            passToGame(input);
        } else if (!apply(input) && !m_session->pauseReason().empty()) {
            break;
        }
    }
    publish();
}

void RunControl::finishTask(StateIndex state, bool succeeded) {
    if (const std::optional<std::size_t> task =
            focus() ? runningTaskOf(focus()->machine(), state) : std::nullopt) {
        perform(inputToFinish(focus()->machine(), *task, succeeded));
    }
}

void RunControl::waitForNextTimer() {
    if (const std::optional<std::int64_t> delay = isOn() ? timeToNextTimer() : std::nullopt) {
        perform(Input::wait(*delay));
    }
}

void RunControl::seek(Moment moment) {
    if (isOn()) {
        halt();
        m_notice.clear();
        m_session->seek(moment);
        publish();
    }
}

void RunControl::stepBack() {
    if (const std::optional<Moment> moment = isOn() ? m_session->previousStep() : std::nullopt) {
        seek(*moment);
    }
}

void RunControl::stepForward() {
    if (const std::optional<Moment> moment = isOn() ? m_session->nextStep() : std::nullopt) {
        seek(*moment);
    }
}

void RunControl::carryOn() {
    if (!isOn() || m_drive != Drive::Still) {
        return;
    }
    m_notice.clear();
    if (m_watched) {
        m_watched->setPaused(false);
        return seek(m_session->end());
    }
    m_session->runForward();
    if (m_session->pauseReason().empty()) {
        setDrive(m_driveBeforePause);
    } else {
        publish();
    }
}

void RunControl::halt() {
    m_frames.stop();
    m_drive = Drive::Still;
    m_driveBeforePause = Drive::Still;
}

void RunControl::setDrive(Drive drive) {
    if (m_watched) {
        return;
    }
    halt();
    if (isOn() && drive != Drive::Still && !m_session->pauseReason().empty()) {
        // The rest of the paused call may hold another breakpoint.
        m_driveBeforePause = drive;
        return carryOn();
    }
    if (isOn() && drive != Drive::Still && ending().isEmpty()) {
        m_drive = drive;
        m_notice.clear();
        m_session->branch();
        m_sinceLastFrame.start();
        m_frames.start();
    }
    publish();
}

void RunControl::playFrame() {
    // After a stall, catching up all at once would only stall again.
    constexpr qint64 longestFrame = 100;
    m_owed =
        catchUp(m_owed + static_cast<double>(std::min(m_sinceLastFrame.restart(), longestFrame)) * m_speed);
    publish();
}

void RunControl::publish() {
    if (!isOn()) {
        return;
    }
    if (m_session->isAtEnd()) {
        m_endTime = m_session->now();
    }
    followSession();
    m_enabledSet =
        focus() ? enabledSetOf(*focus(), [this](int event) { return paramsOf(event); }) : EnabledSet();
    emit changed();
}

QString RunControl::whyNot(const std::string& transition) const {
    return toQString(whyNotTaken(*focus(), transition, [this](int event) { return paramsOf(event); }));
}

std::vector<Value> RunControl::paramsOf(int index) const {
    const Definition::Event& event = focus()->definition().events[index];
    std::vector<Value> values;
    for (const Definition::Field& param : event.params) {
        const auto typed = m_params.find({event.name, param.name});
        const bool suits = typed != m_params.end() && typed->second.type() == param.type &&
                           focus()->definition().admits(param, typed->second);
        values.push_back(suits ? typed->second : usualValueOf(focus()->definition(), param));
    }
    return values;
}

void RunControl::send(std::string_view name) {
    const int event = focus() ? focus()->machine().program().findEvent(name) : -1;
    if (event < 0) {
        return;
    }
    Input input = Input::send(std::string(name));
    for (const Value& value : paramsOf(event)) {
        input.arguments.push_back(
            {focus()->definition().events[event].params[input.arguments.size()].name, value});
    }
    perform(input);
}

void RunControl::setParam(const std::string& event, const std::string& param, const Value& value) {
    m_params.insert_or_assign({event, param}, value);
    publish();
}

QString RunControl::triggerTransition(const std::string& id) {
    if (!focus()) {
        return {};
    }
    const Machine& machine = focus()->machine();
    const Definition& definition = focus()->definition();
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
    // Each source of a multi-from has a task of its own.
    for (int index = 0; std::cmp_less(index, definition.transitions.size()); ++index) {
        const Event outcome =
            definition.transitions[index].id == id ? triggerOf(machine.program(), index) : Event();
        if (const bool succeeds = outcome.kind == Event::Kind::TaskDone;
            outcome.isTaskOutcome() && runningTaskOf(machine, outcome.index) &&
            (succeeds || taskCanFail(definition, outcome.index))) {
            finishTask(outcome.index, succeeds);
            return {};
        }
    }
    for (std::size_t position = 0; position < machine.timers().size(); ++position) {
        const Envelope& timer = machine.timers()[position];
        if (timer.event.kind == Event::Kind::Timer && definition.transitions[timer.event.index].id == id) {
            perform(Input::wait(timer.due - focus()->clock()));
            return {};
        }
    }
    if (QString obstacle = whyNot(id); !obstacle.isEmpty()) {
        return obstacle;
    }
    if (trigger.kind > Event::Kind::Tick) {
        return tr("Only the chart itself can set this off.");
    }
    perform(Input::wait(timeToFocusTick()));
    return {};
}

const std::string& RunControl::templateName() const {
    static const std::string none;
    return none;
}

const std::vector<Breakpoint>& RunControl::breakpoints() const {
    static const std::vector<Breakpoint> none;
    const auto found = m_breakpoints.find(templateName());
    return found == m_breakpoints.end() ? none : found->second;
}

bool RunControl::hasBreakpoint(const Breakpoint& breakpoint) const {
    return std::ranges::count(breakpoints(), breakpoint) > 0;
}

void RunControl::toggleBreakpoint(const Breakpoint& breakpoint) {
    BreakpointsByTemplate all = m_breakpoints;
    std::vector<Breakpoint>& toggled = all[templateName()];
    if (std::erase(toggled, breakpoint) == 0) {
        toggled.push_back(breakpoint);
    }
    setAllBreakpoints(std::move(all));
}

void RunControl::setAllBreakpoints(BreakpointsByTemplate breakpoints) {
    m_breakpoints = std::move(breakpoints);
    applyBreakpoints();
    emit breakpointsChanged();
}

void RunControl::setWatches(std::vector<std::string> watches) {
    m_watches = std::move(watches);
    emit watchesChanged();
}

} // namespace statewick

#include "editor/world/world_simulator.h"

#include <algorithm>

namespace statewick {

WorldSimulator::WorldSimulator() {
    // Before any widget hears of the change.
    connect(this, &RunControl::changed, this, &WorldSimulator::announceFocus);
    connect(this, &RunControl::stopped, this, [this] { m_announcedTemplate.clear(); });
}

void WorldSimulator::adopt(std::unique_ptr<WorldSession> adopted, const QString& remark) {
    adoptSession(std::move(adopted), remark,
                 [this] { m_autoplayer = WorldAutoplayer(static_cast<std::uint64_t>(seed())); });
}

void WorldSimulator::start(std::shared_ptr<const WorldPlan> plan,
                           const std::shared_ptr<const StandInPlan>& standIn) {
    beginSession(std::make_unique<WorldSession>(std::move(plan), WorldSession::usualLimits, standIn));
    m_autoplayer = WorldAutoplayer(static_cast<std::uint64_t>(seed()));
    if (seed() != 0) {
        worldSession().perform(Input::seed(seed()));
    }
    applyBreakpoints();
    apply(Input::start());
    emit started();
    publish();
}

void WorldSimulator::restart() {
    if (isOn()) {
        start(session().plan(), session().standIn() ? std::shared_ptr(session().standIn()->plan()) : nullptr);
    }
}

void WorldSimulator::setPlan(std::shared_ptr<const WorldPlan> plan, const QString& notice) {
    if (isOn() && !plan->runsLike(*session().plan())) {
        setNotice(notice);
        worldSession().setPlan(std::move(plan));
        publish();
    }
}

void WorldSimulator::setAgent(const std::string& name) {
    if (std::exchange(m_agent, name) != name) {
        if (m_pausesOnlyForFocus) {
            applyBreakpoints();
        }
        publish();
    }
}

std::string WorldSimulator::spawn(const std::string& templateName, const std::string& variant) {
    // An agent may yet be spawned in the rest of the instant.
    worldSession().branch();
    int number = 1;
    while (session().world().hasEverHad(templateName + std::to_string(number))) {
        ++number;
    }
    std::string name = templateName + std::to_string(number);
    perform(Input::spawn(templateName, name, variant));
    return name;
}

void WorldSimulator::followSession() {
    m_view.reset();
    if (!isOn()) {
        return;
    }
    const std::string& paused = session().pausedAgent();
    const std::optional<Moment> pause = paused.empty() ? std::nullopt : std::optional(session().cursor());
    if (std::exchange(m_followedPause, pause) != pause && pause) {
        m_agent = paused;
        m_hasJustPaused = true;
    }
    if (std::optional<AgentView> view = worldSession().viewOf(m_agent)) {
        m_view.emplace(std::move(*view));
        m_template = m_view->ownTemplate().name;
    }
}

void WorldSimulator::announceFocus() {
    if (std::exchange(m_announcedTemplate, m_template) != m_template) {
        emit templateChanged();
    }
    if (std::exchange(m_hasJustPaused, false)) {
        emit agentPaused(m_agent);
    }
}

Input WorldSimulator::addressed(Input input) const {
    const Input::Kind kind = input.kind;
    if (input.agent.empty() && (kind == Input::Kind::Send || kind == Input::Kind::Step ||
                                kind == Input::Kind::Set || kind == Input::Kind::Stub || input.endsATask())) {
        input.agent = m_agent;
    }
    return input;
}

QString WorldSimulator::ending() const {
    return session().world().roster().livingCount() == 0 ? tr("No agent is left") : QString();
}

std::optional<std::int64_t> WorldSimulator::timeToNextTimer() const {
    const std::int64_t due =
        std::min(session().world().nextDueTime(), standInOfRun() ? standInOfRun()->nextTimer() : neverDue);
    return due == neverDue ? std::nullopt : std::optional(due - session().now());
}

std::int64_t WorldSimulator::stepLength() const {
    std::optional<std::int32_t> shortest;
    for (const AgentTemplate& each : session().plan()->templates) {
        if (const std::int32_t period = each.definition().tickEvery; period > 0) {
            shortest = std::min(shortest.value_or(period), period);
        }
    }
    return shortest.value_or(100);
}

std::int64_t WorldSimulator::timeToFocusTick() const {
    const Roster& roster = session().world().roster();
    const std::int64_t due = roster.dueTimes()[roster.find(m_agent)];
    return due == neverDue || m_view->definition().tickEvery == 0 ? 1 : due - session().now();
}

void WorldSimulator::setPausesOnlyForFocus(bool onlyForFocus) {
    m_pausesOnlyForFocus = onlyForFocus;
    applyBreakpoints();
}

void WorldSimulator::applyBreakpoints() {
    if (isOn()) {
        worldSession().setBreakpoints({allBreakpoints(), m_pausesOnlyForFocus ? m_agent : std::string()});
    }
}

double WorldSimulator::catchUp(double owed) {
    // A world that cannot keep up runs slower than the wall clock, and leaves the window time to respond.
    constexpr qint64 mostMillisecondsOfWork = 20;
    constexpr std::int64_t shortestWait = 16;
    QElapsedTimer working;
    working.start();
    while (owed >= 1 && drive() != Drive::Still) {
        if (working.elapsed() > mostMillisecondsOfWork) {
            return 0;
        }
        if (drive() == Drive::Autoplaying) {
            const std::vector<Input> inputs = m_autoplayer.next(worldSession());
            for (auto input = inputs.begin(); input != inputs.end() && drive() != Drive::Still; ++input) {
                apply(*input);
            }
            owed -= Autoplayer::waitMilliseconds;
            continue;
        }
        const auto whole = static_cast<std::int64_t>(owed);
        const std::int64_t wait = std::min(whole, std::max(timeToNextTimer().value_or(whole), shortestWait));
        owed -= static_cast<double>(wait);
        apply(Input::wait(wait));
    }
    return owed;
}

} // namespace statewick

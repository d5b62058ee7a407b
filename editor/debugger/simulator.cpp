#include "editor/debugger/simulator.h"

#include "editor/widgets/qt_strings.h"

#include <algorithm>

namespace statewick {

void Simulator::begin(std::unique_ptr<DebugSession> begun) {
    beginSession(std::move(begun));
    m_autoplayer = Autoplayer(static_cast<std::uint64_t>(seed()));
}

void Simulator::start(std::shared_ptr<const Program> program) {
    emit starting();
    begin(std::make_unique<DebugSession>(std::move(program), Journal::Limits(), m_standIn));
    if (!m_variant.empty() && session().program()->variant(m_variant)) {
        chartSession().perform(Input::variant(m_variant));
    }
    if (seed() != 0) {
        chartSession().perform(Input::seed(seed()));
    }
    for (const Definition::HostFunction& function : simulation().definition().host) {
        const auto answer = m_answers.find(function.name);
        if (answer != m_answers.end() && function.result && function.result->type == answer->second.type() &&
            simulation().definition().admits(*function.result, answer->second)) {
            chartSession().perform(Input::stub(function.name, answer->second));
        }
    }
    applyBreakpoints();
    apply(Input::start());
    noticeLostVariant(std::exchange(m_variant, simulation().machine().program().variantName()));
    emit started();
    publish();
}

void Simulator::adopt(std::unique_ptr<DebugSession> adopted, const QString& remark) {
    adoptSession(std::move(adopted), remark, [this] {
        m_autoplayer = Autoplayer(static_cast<std::uint64_t>(seed()));
        m_variant = simulation().machine().program().variantName();
        m_standIn = simulation().standIn() ? simulation().standIn()->plan() : nullptr;
    });
}

bool Simulator::follow(WatchedMachine& machine, const FollowedRun& run, const FollowedRun::Update& update,
                       Session::StopAt stop) {
    if (update.isAfresh) {
        halt();
        begin(std::make_unique<DebugSession>(run.program()));
        setWatched(&machine);
        applyBreakpoints();
    } else if (update.isEdited) {
        chartSession().followEdit(run.program());
    }
    const bool hasHit = chartSession().extend(update.inputs, stop);
    setEndTime(run.now());
    if (update.hasParted) {
        setNotice(
            tr("The replay has parted from the game, and goes on from a fresh save. The log says where."));
    }
    if (update.isAfresh) {
        emit started();
    }
    publish();
    return hasHit;
}

void Simulator::stopFollowing(const QString& remark) {
    if (watched()) {
        setWatched(nullptr);
        m_variant = simulation().machine().program().variantName();
        setNotice({});
        emit released();
        if (!remark.isEmpty()) {
            setNotice(remark);
        }
        publish();
    }
}

void Simulator::noticeLostVariant(const std::string& variant) {
    if (!variant.empty() && simulation().machine().program().variantName().empty()) {
        setNotice(tr("The variant %1 is gone, so the chart's own values hold.").arg(toQString(variant)));
    }
}

void Simulator::chooseVariant(const std::string& name) {
    m_variant = name;
    restart();
}

void Simulator::chooseStandIn(std::shared_ptr<const StandInPlan> plan) {
    m_standIn = std::move(plan);
    restart();
}

void Simulator::restart() {
    if (isOwn()) {
        start(session().program());
    }
}

void Simulator::setProgram(std::shared_ptr<const Program> program) {
    if (isOwn()) {
        setNotice({});
        const std::string variant = simulation().machine().program().variantName();
        chartSession().setProgram(std::move(program));
        noticeLostVariant(variant);
        publish();
    }
}

QString Simulator::ending() const {
    const Status status = simulation().machine().status();
    if (status <= Status::Running) {
        return {};
    }
    return status == Status::Success ? tr("Ended in success") : tr("Ended in failure");
}

std::optional<std::int64_t> Simulator::timeToNextTimer() const {
    const Machine& machine = simulation().machine();
    constexpr std::int64_t never = Ongoing::Cooldown::never;
    const ChartStandIn* game = simulation().standIn();
    const std::int64_t due = std::min({machine.timers().empty() ? never : machine.timers()[0].due,
                                       machine.nextAlarm(), game ? game->nextTimer() : never});
    return due == never ? std::nullopt : std::optional(due - session().now());
}

std::int64_t Simulator::stepLength() const {
    const std::int32_t period = simulation().definition().tickEvery;
    return period > 0 ? period : 100;
}

std::int64_t Simulator::timeToFocusTick() const {
    const std::int64_t period = std::max(simulation().definition().tickEvery, 1);
    return period - session().now() % period;
}

void Simulator::stub(const std::string& query, const Value& answer) {
    if (watched()) {
        watched()->setOverride(query, answer);
        return publish();
    }
    m_answers.insert_or_assign(query, answer);
    RunControl::stub(query, answer);
}

void Simulator::applyBreakpoints() {
    if (isOn()) {
        chartSession().setBreakpoints(breakpoints());
    }
}

double Simulator::catchUp(double owed) {
    while (drive() == Drive::Autoplaying && owed > 0) {
        const Input input = m_autoplayer.next(simulation());
        owed -= input.kind == Input::Kind::Wait ? static_cast<double>(input.amount) : 0;
        apply(input);
    }
    if (const auto whole = static_cast<std::int64_t>(owed); drive() == Drive::Playing && whole > 0) {
        owed -= static_cast<double>(whole);
        apply(Input::wait(whole));
    }
    if (drive() == Drive::Playing && !simulation().machine().queue().empty() && !simulation().standIn()) {
        apply(Input::step());
    }
    return owed;
}

} // namespace statewick

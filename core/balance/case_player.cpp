#include "core/balance/case_player.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/scenario/stand_in/chart_stand_in.h"

#include <algorithm>
#include <cmath>

namespace statewick::inline balancing {
namespace {

// The stand-in and a world take the purposes before these.
constexpr std::uint64_t luckOfUntil = 3;
constexpr std::uint64_t luckOfMeasures = 4;

/// Passes all that a chart tells its host on to the stand-in.
class HostOfRun : public Host {
public:
    HostOfRun() : Host(Hooks::None) {}

    ChartStandIn* standIn = nullptr;

private:
    std::optional<Value> query(int function, std::span<const Value> /*arguments*/) override {
        return standIn->answer(function);
    }
    void command(int function, std::span<const Value> arguments) override {
        standIn->hearCommand(function, arguments);
    }
    void startTask(TaskId task, int function, std::span<const Value> arguments) override {
        standIn->hearTask(task, function, arguments);
    }
    void cancelTask(TaskId task, int /*function*/) override { standIn->hearCancel(task); }
    void fault(const Fault& fault) override { standIn->onFault(fault); }
};

} // namespace

void takeMeasures(const BalanceCase& played, StandIn& standIn, std::int32_t seed,
                  std::vector<double>& measures, const std::function<void(const std::string&)>& onFault) {
    Random luck(derivedSeed(seed, luckOfMeasures));
    measures.assign(1, static_cast<double>(standIn.now()));
    for (const Measure& measure : played.measures) {
        const Result<Value> value = standIn.judge(measure.formula, luck);
        measures.push_back(value ? value->asFloat() : std::nan(""));
        if (!value && onFault) {
            onFault(phrase("in the measure {}: {}", quote(measure.name), value.error().message));
        }
    }
}

CasePlayer::CasePlayer(const BalanceCase& played, const WorkProgress& progress)
    : m_case(played), m_progress(progress) {
    m_timesEveryState = (played.until && played.until->asksForElapsed()) ||
                        std::ranges::any_of(played.measures, &Formula::asksForElapsed, &Measure::formula) ||
                        std::ranges::any_of(*played.joints, &Joint::asksForElapsed);
    for (const Definition* chart : played.charts()) {
        m_keepers.emplace_back(*chart, m_clock).timesEveryState = m_timesEveryState;
    }
}

std::vector<Tally> CasePlayer::tallies() const {
    std::vector<Tally> all;
    std::ranges::transform(m_keepers, std::back_inserter(all), &TallyKeeper::tally);
    return all;
}

void CasePlayer::noteFault(const std::string& message, bool isRunaway) {
    if (m_outcome.fault.empty()) {
        m_outcome.fault = message;
    }
    m_hasRunAway = m_hasRunAway || isRunaway;
}

const RunOutcome& CasePlayer::play(std::int32_t seed) {
    m_outcome.fault.clear();
    m_hasRunAway = false;
    m_clock = 0;
    std::ranges::for_each(m_keepers, &TallyKeeper::beginRun);
    m_case.setup.chart ? playChart(seed) : playWorld(seed);
    return m_outcome;
}

template <class IsOver>
void CasePlayer::playOut(StandIn& standIn, std::int32_t seed, const IsOver& isOver) {
    Random luck(derivedSeed(seed, luckOfUntil));
    const bool judgesEachFrame = m_case.until && m_case.until->followsTheClock();
    const auto hasEnded = [&] {
        if (isOver() || standIn.hasGameEnded() || m_hasRunAway) {
            return true;
        }
        const Result<Value> holds = m_case.until ? standIn.judge(*m_case.until, luck) : Value(false);
        if (!holds) {
            noteFault(phrase("in 'until': {}", holds.error().message), false);
        }
        return holds && holds->asBool();
    };
    m_outcome.isUnfinished = !hasEnded();
    while (m_outcome.isUnfinished && m_clock < m_case.limit && !m_progress.isCancelled()) {
        m_clock = std::min({standIn.nextInstant(), m_case.limit,
                            judgesEachFrame ? StandIn::nextFrameAfter(m_clock) : StandIn::never});
        standIn.goTo(m_clock);
        m_outcome.isUnfinished = !hasEnded();
        if (onInstant) {
            onInstant(m_clock);
        }
    }
    takeMeasures(m_case, standIn, seed, m_outcome.measures,
                 [this](const std::string& message) { noteFault(message, false); });
}

void CasePlayer::playChart(std::int32_t seed) {
    HostOfRun host;
    Machine chart(m_case.setup.chart, &host);
    chart.setObserver(&m_keepers.front());
    chart.seed(seed);
    ChartStandIn standIn(m_case.setup.standIn, {m_case.joints, &m_case.joints->front()}, chart);
    standIn.onFault = [this](const Fault& fault) {
        noteFault(fault.message, fault.kind == Fault::Kind::Runaway);
    };
    host.standIn = &standIn;
    standIn.start();
    playOut(standIn, seed, [&chart] { return chart.status() != Status::Running; });
    m_keepers.front().closeStatesOf(chart);
}

void CasePlayer::playWorld(std::int32_t seed) {
    World world(m_case.setup.world,
                {.timesEveryState = m_timesEveryState, .maxAgents = bounds::agentsInTheEditor});
    world.debugHooks().afterRound = [this](int /*turns*/) { return m_progress.isCancelled(); };
    world.seed(seed);
    const Roster& roster = world.roster();
    WorldStandIn standIn(m_case.setup.standIn, m_case.joints, world);
    standIn.onFault = [this](const Fault& fault) {
        noteFault(fault.message, fault.kind == Fault::Kind::Runaway);
    };
    standIn.onLeaving = [&](int agent) {
        m_keepers[roster.templateIndexOf(agent)].closeStatesOf(roster[agent].machine, roster[agent].bornAt);
    };
    for (TallyKeeper& keeper : m_keepers) {
        standIn.observers.push_back(&keeper);
    }
    standIn.start();
    playOut(standIn, seed, [&] {
        if (const World::Report report = standIn.takeReport(); !report.faults.empty()) {
            noteFault(report.faults.front(), report.hasRunaway);
        }
        return roster.livingCount() == 0;
    });
    for (int agent = 0; agent < roster.size(); ++agent) {
        if (roster.isAlive(agent)) {
            standIn.onLeaving(agent);
        }
    }
}

} // namespace statewick::inline balancing

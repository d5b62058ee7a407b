#include "core/world/debug/world_session.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/debug/debug_session.h"

namespace statewick::inline worlds {
namespace {

/// A snapshot costs in proportion to the agents, so the turns between two do too.
double turnsBetweenSnapshots(int agents) {
    return 2000 + 20.0 * agents;
}

} // namespace

WorldSession::WorldSession(std::shared_ptr<const WorldPlan> plan, Journal::Limits limits,
                           const std::shared_ptr<const StandInPlan>& standIn)
    : Session(limits), m_plan(std::move(plan)), m_log(journalToWrite()),
      m_world(m_plan, {.log = [this](const AgentRow& row) { m_log.add(row); },
                       .timesEveryState = true,
                       .maxAgents = bounds::agentsInTheEditor}) {
    if (standIn) {
        m_standIn = std::make_unique<WorldStandIn>(
            standIn, std::make_shared<const WorldJoints>(jointsOf(*standIn, *m_plan)), m_world);
    }
    journalToWrite().addCheckpoint(snapshot());
}

void WorldSession::setPlan(std::shared_ptr<const WorldPlan> plan) {
    m_plan = std::move(plan);
    applyPendingEdit();
}

void WorldSession::setBreakpoints(const WorldBreakpoints& breakpoints) {
    m_onlyAgent = breakpoints.onlyAgent;
    m_matchers.clear();
    for (const auto& [templateName, list] : breakpoints.byTemplate) {
        if (!list.empty()) {
            m_matchers[templateName].setBreakpoints(list);
        }
    }
    primeBreakpoints();
}

BreakpointMatcher* WorldSession::matcherOf(int agent) {
    const Roster& roster = m_world.roster();
    const auto found = m_matchers.find(roster.templateOf(agent).name);
    const bool counts = m_onlyAgent.empty() || roster.nameOf(agent).text() == m_onlyAgent;
    return counts && found != m_matchers.end() ? &found->second : nullptr;
}

void WorldSession::primeBreakpoints() {
    for (auto& [templateName, matcher] : m_matchers) {
        matcher.forgetAgents();
    }
    const Roster& roster = m_world.roster();
    for (int agent = 0; agent < roster.size() && hasBreakpoints(); ++agent) {
        if (BreakpointMatcher* matcher = roster.isAlive(agent) ? matcherOf(agent) : nullptr) {
            matcher->prime(AgentView(m_world, agent), roster.nameOf(agent).text());
        }
    }
}

const Journal::Entry* WorldSession::lastMoveOf(std::string_view agent) const {
    constexpr std::size_t mostRowsSearched = 5000;
    const std::size_t end = journal().countBegunBy(cursor());
    for (std::size_t back = 1; back <= std::min(end, mostRowsSearched); ++back) {
        const Journal::Entry& entry = journal().entries()[end - back];
        if (!entry.row.transitions.empty() && entry.agent.text() == agent) {
            return &entry;
        }
    }
    return nullptr;
}

std::optional<AgentView> WorldSession::viewOf(std::string_view name) {
    const int agent = m_world.roster().find(name);
    if (agent == noAgent) {
        return std::nullopt;
    }
    const Journal::Entry* move = lastMoveOf(name);
    const bool isSameChart = move && move->program == m_world.roster()[agent].machine.sharedProgram();
    return AgentView(m_world, agent, isSameChart ? move->row.transitions : std::vector<int>(),
                     m_standIn ? &m_standIn->joints()[m_world.roster().templateIndexOf(agent)].ofChart
                               : nullptr);
}

World::Report WorldSession::applyWithStandIn(const Input& input, bool isQuiet) {
    std::vector<std::string> faults;
    m_standIn->onFault = [&](const Fault& fault) {
        if (std::ssize(faults) < bounds::faultsReported) {
            faults.push_back(fault.message);
        }
        if (!isQuiet) {
            m_log.addFault(now(), fault.message);
        }
    };
    if (input.kind == Input::Kind::Edit) {
        m_standIn->rejoin(*m_editedPlans.at(input.amount));
    }
    if (input.kind == Input::Kind::Start) {
        m_standIn->start();
    } else if (input.kind == Input::Kind::Wait && input.amount > 0) {
        m_standIn->advance(input.amount);
    } else if (m_world.hasStarted()) {
        m_standIn->play([&] { return apply(input, isQuiet); });
    } else {
        apply(input, isQuiet);
    }
    m_standIn->onFault = nullptr;
    World::Report report = m_standIn->takeReport();
    std::ranges::move(faults, std::back_inserter(report.faults));
    return report;
}

World::Report WorldSession::apply(const Input& input, bool isQuiet) {
    switch (input.kind) {
    case Input::Kind::Start:
        return m_world.start();
    case Input::Kind::Seed:
        m_world.seed(static_cast<std::uint64_t>(input.amount));
        return {};
    case Input::Kind::Wait:
        return m_world.advance(input.amount);
    case Input::Kind::Edit:
        if (!isQuiet) {
            m_log.addOwn(now(), phrase("world edited"), phrase("the run goes on with the new version"));
        }
        return m_world.takeOver(m_editedPlans.at(input.amount));
    case Input::Kind::Failure:
        if (!isQuiet) {
            m_log.addFailure(now(), input.name, std::string(input.value.text()));
        }
        return {};
    default:
        return applyToAgent(input, isQuiet);
    }
}

/// Going on from a moment within an instant finishes that instant, so the agent may have come or gone since.
World::Report WorldSession::applyToAgent(const Input& input, bool isQuiet) {
    const auto note = [&](std::string title, std::string outcome) {
        if (!isQuiet) {
            m_log.addOwn(now(), std::move(title), std::move(outcome), Value::agent(input.agent));
        }
    };
    const int agent = m_world.roster().find(input.agent);
    if (input.kind == Input::Kind::Spawn) {
        const int index = m_world.roster().plan().findTemplate(input.name);
        return agent == noAgent && index >= 0
                   ? m_world.spawn(index, input.agent, std::string(input.value.text()))
                   : World::Report();
    }
    if (agent == noAgent) {
        note(input.name, phrase("ignored: {} is gone", quote(input.agent)));
        return {};
    }
    if (input.kind == Input::Kind::Destroy) {
        note(phrase("destroy"), phrase("removed from the world"));
        return m_world.destroy(agent);
    }
    return m_world.apply(agent, input);
}

void WorldSession::matchClockConditions(const Playing& playing) {
    if (std::ranges::none_of(m_matchers, [](const auto& each) { return each.second.watchesTheClock(); })) {
        return;
    }
    const Roster& roster = m_world.roster();
    for (int agent = 0; agent < roster.size(); ++agent) {
        if (std::optional<Pause> pause = roster.isAlive(agent) ? pauseOf(agent, {}) : std::nullopt) {
            playing.onHit(Moment::whole, std::move(*pause));
        }
    }
}

std::optional<Session::Pause> WorldSession::pauseOf(int agent, const Stop& stop) {
    const std::string_view name = m_world.roster().nameOf(agent).text();
    BreakpointMatcher* matcher = matcherOf(agent);
    const auto reason = matcher ? matcher->match(AgentView(m_world, agent), stop, name) : std::nullopt;
    return reason ? std::optional(Pause{phrase("{}: {}", name, *reason), std::string(name)}) : std::nullopt;
}

Session::Played WorldSession::play(const Input& input, const Playing& playing) {
    Played played;
    // Even a wait in which nothing is due looks at every agent.
    double turns = 1 + m_world.roster().size() / 100.0;
    World::DebugHooks& debugHooks = m_world.debugHooks();
    m_log.beginInput();
    debugHooks.mostRows = playing.isQuiet ? 0 : m_log.mostRowsOfABatch();
    debugHooks.afterRound = [&](int turnsOfRound) {
        ++m_revision;
        turns += turnsOfRound;
        m_log.endRound(++played.stops);
        debugHooks.mostRows = std::min(debugHooks.mostRows, m_log.mostRowsOfABatch());
        played.isUnfinished = played.stops == playing.lastStop;
        return played.isUnfinished;
    };
    if (!playing.isQuiet) {
        debugHooks.onFault = [this](const std::string& message) { m_log.addFault(now(), message); };
    }
    if (playing.onHit) {
        debugHooks.onStop = [&](int agent, const Stop& stop) {
            if (std::optional<Pause> pause = pauseOf(agent, stop)) {
                playing.onHit(played.stops + 1, std::move(*pause));
            }
        };
    }
    const World::Report report =
        m_standIn ? applyWithStandIn(input, playing.isQuiet) : apply(input, playing.isQuiet);
    debugHooks = {};
    if (playing.onHit && input.kind == Input::Kind::Wait && !played.isUnfinished) {
        matchClockConditions(playing);
    }
    // What comes after the last round, as a runaway's fault does, must not be taken for a part of it.
    m_log.endInput(now(), played.stops + 1, report.faults);
    played.hasFault = !report.faults.empty();
    played.effort = turns / turnsBetweenSnapshots(m_world.roster().livingCount());
    return played;
}

Journal::Snapshot WorldSession::snapshot() const {
    constexpr std::size_t bytesBesideTheMachine = 240;
    const Roster& roster = m_world.roster();
    std::size_t bytes = sizeof(World::Snapshot);
    for (int agent = 0; agent < roster.size(); ++agent) {
        bytes += bytesBesideTheMachine + (roster.isAlive(agent) ? bytesOfMachine(roster[agent].machine) : 0);
    }
    return {m_standIn ? Kept{m_world.snapshot(), m_standIn->snapshot(), m_standIn->departed}
                      : Kept{m_world.snapshot()},
            bytes};
}

void WorldSession::returnTo(const Journal::Snapshot& snapshot) {
    ++m_revision;
    const auto& kept = std::any_cast<const Kept&>(snapshot.content);
    if (m_standIn && kept.world.roster.sharedPlan() != m_world.roster().sharedPlan()) {
        m_standIn->rejoin(kept.world.roster.plan());
    }
    m_world.returnTo(kept.world);
    if (kept.standIn) {
        m_standIn->returnTo(*kept.standIn);
        m_standIn->departed = kept.departed;
    }
}

std::optional<Input> WorldSession::pendingEdit() {
    if (m_world.roster().sharedPlan() == m_plan || !m_world.hasStarted()) {
        return std::nullopt;
    }
    m_editedPlans.erase(m_editedPlans.begin(), m_editedPlans.lower_bound(journal().firstInput()));
    m_editedPlans[journal().endInput()] = m_plan;
    return Input{.kind = Input::Kind::Edit, .amount = journal().endInput()};
}

} // namespace statewick::inline worlds

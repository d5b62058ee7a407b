#include "core/world/world.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/world/roster_migration.h"
#include "core/world/turn_taker.h"

#include <algorithm>

namespace statewick::inline worlds {
namespace {

/// The same for any number of threads, so that what is kept of each batch is too.
constexpr std::size_t turnsInABatch = 512;

constexpr GridCell wanderingSteps[] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}};
constexpr std::size_t mostCallsReported = 100'000;

} // namespace

World::World(std::shared_ptr<const WorldPlan> plan, Options options)
    : m_options(std::move(options)), m_pool(m_options.threads), m_state{Roster(std::move(plan))} {
    for (const AgentGroup& group : m_state.roster.plan().groups) {
        for (const std::string& name : group.names) {
            m_state.namer.noteGiven(name);
            setUp(m_state.roster.add(name, group.templateIndex, group.at.value_or(GridCell()), 0,
                                     group.variant),
                  group);
        }
    }
    m_state.roster.refreshIndex();
    beginCoverage();
}

void World::beginCoverage() {
    m_coverage.clear();
    for (const AgentTemplate& each : m_state.roster.plan().templates) {
        m_coverage.emplace_back(each.definition());
    }
}

void World::setUp(int agent, const AgentGroup& group) {
    m_state.roster[agent].tickOffset = group.tickOffset;
    for (const auto& [variable, value] : group.setup) {
        m_state.roster[agent].machine.set(variable, value);
    }
}

void World::returnTo(const Snapshot& snapshot) {
    m_state = snapshot;
    m_isAbandoned = false;
    m_mail.clear();
    m_newcomers.clear();
}

World::Report World::start() {
    m_state.hasStarted = true;
    m_state.random = Random(m_state.ownSeed);
    for (const AgentGroup& group : m_state.roster.plan().groups) {
        for (std::size_t member = 0; member < group.names.size(); ++member) {
            const auto agent = static_cast<int>(m_state.agentsSeeded++);
            m_state.roster[agent].machine.seed(m_state.seed + agent);
            m_newcomers.push_back(agent);
            if (!group.at) {
                m_state.roster.move(agent, randomCell());
            }
        }
    }
    m_state.roster.refreshIndex();
    beginInstant();
    runRounds({});
    return finishCall();
}

std::int64_t World::nextDueTime() const {
    std::int64_t next = neverDue;
    for (const std::int64_t due : m_state.roster.dueTimes()) {
        next = std::min(next, due);
    }
    return next;
}

World::Report World::advance(std::int64_t milliseconds, bool endsAFrame) {
    const std::int64_t end = m_state.now + milliseconds;
    do {
        m_state.now = std::min(end, nextDueTime());
        const bool endsWait = endsAFrame && m_state.now == end && m_state.now > 0;
        beginInstant();
        runRounds(agentsDueNow(endsWait), endsWait);
    } while (m_state.now < end && !m_isAbandoned);
    return finishCall();
}

World::Report World::apply(int agent, const Input& input) {
    beginInstant();
    const Round round = beginRound(false);
    TurnResults results;
    TurnTaker taker(m_state.roster, round, results);
    const Reply reply = taker.applyInput(agent, input);
    taker.finish();
    applyResults({&results, 1}, 1);
    runRounds({});
    return finishCall(reply);
}

World::Report World::spawn(int templateIndex, const std::string& name, const std::string& variant) {
    beginInstant();
    if (hasRoom()) {
        m_state.namer.noteGiven(name);
        addNewcomer(name, templateIndex, randomCell(), variant);
        m_state.roster.refreshIndex();
        runRounds({});
    }
    return finishCall();
}

World::Report World::destroy(int agent) {
    beginInstant();
    TurnResults results;
    results.requests.push_back({AgentRequest::Kind::Remove, agent, agent});
    applyResults({&results, 1}, 0);
    runRounds({});
    return finishCall();
}

World::Report World::takeOver(std::shared_ptr<const WorldPlan> plan) {
    beginInstant();
    const Roster old = std::exchange(m_state.roster, Roster(std::move(plan)));
    RosterMigration migration(old, m_state.roster);
    migration.copySurvivors();
    for (const AgentGroup& group : m_state.roster.plan().groups) {
        for (const std::string& name : group.names) {
            m_state.namer.noteGiven(name);
            if (migration.isNewAgent(name, group) && hasRoom()) {
                setUp(addNewcomer(name, group.templateIndex, group.at ? *group.at : randomCell(),
                                  group.variant),
                      group);
            }
        }
    }
    m_state.roster.refreshIndex();

    const Round round = beginRound(false);
    TurnResults results;
    TurnTaker taker(m_state.roster, round, results);
    migration.resumeSurvivors(taker);
    taker.finish();
    beginCoverage();
    applyResults({&results, 1}, m_state.roster.size());
    runRounds({});
    return finishCall();
}

Result<Value> World::evaluate(int agent, const Node& expression) {
    const Definition& definition = m_state.roster.templateOf(agent).definition();
    bool asksForTime = false;
    bool asksForUntimed = false;
    forEachNode(expression, [&](const Node& node) {
        asksForTime = asksForTime || node.op == Op::Elapsed || node.op == Op::Guard;
        asksForUntimed = asksForUntimed || (node.op == Op::Elapsed && !definition.states[node.index].isTimed);
    });
    if (asksForUntimed && !m_options.timesEveryState) {
        return Error{phrase(
            "this run times only the states whose 'elapsed' the chart reads; put the scenario in a file")};
    }
    const Round round{m_state.now, false, {}, m_budget, m_game};
    TurnResults results;
    AgentHost host(m_state.roster, round, results);
    host.serve(agent);
    const Agent& own = m_state.roster[agent];
    Result<Value> value = asksForTime ? own.caughtUpTo(m_state.now).evaluate(expression, &host)
                                      : own.machine.evaluate(expression, &host);
    return results.faults.empty() ? value : Error{results.faults.front()};
}

std::vector<int> World::preview(int agent, Event event, std::span<const Value> params, Observer* observer) {
    const Round round{m_state.now, false, {}, m_budget, m_game};
    TurnResults results;
    AgentHost host(m_state.roster, round, results);
    host.serve(agent);
    return m_state.roster[agent].caughtUpTo(m_state.now).preview(event, params, &host, observer);
}

void World::beginInstant() {
    m_budget = bounds::requestsAtOneInstant;
}

Round World::beginRound(bool endsWait) {
    const WorldRecords records{m_options.log && m_debugHooks.mostRows > 0,
                               m_options.keepsCoverage,
                               m_options.keepsCalls,
                               m_options.timesEveryState,
                               m_debugHooks.mostRows,
                               m_debugHooks.onStop ? &m_debugHooks.onStop : nullptr};
    return {m_state.now, endsWait, records, m_budget, m_game};
}

std::vector<int> World::agentsDueNow(bool endsWait) const {
    const bool someTickAtTheEnd = endsWait && std::ranges::any_of(m_state.roster.plan().templates,
                                                                  &AgentTemplate::ticksAtTheEndOfAWait);
    const std::span<const std::int64_t> dueTimes = m_state.roster.dueTimes();
    std::vector<int> due;
    for (int agent = 0; agent < std::ssize(dueTimes); ++agent) {
        if (dueTimes[agent] <= m_state.now || (someTickAtTheEnd && m_state.roster.isAlive(agent) &&
                                               m_state.roster.templateOf(agent).ticksAtTheEndOfAWait())) {
            due.push_back(agent);
        }
    }
    return due;
}

std::vector<int> World::withRecipientsAndNewcomers(std::vector<int> agents) {
    if (m_mail.empty() && m_newcomers.empty()) {
        return agents;
    }
    std::ranges::stable_sort(m_mail, {}, &AgentMessage::recipientNumber);
    std::ranges::transform(m_mail, std::back_inserter(agents), &AgentMessage::recipientNumber);
    // One that an edit adds can be destroyed before its first turn.
    std::ranges::copy_if(std::exchange(m_newcomers, {}), std::back_inserter(agents),
                         [this](int agent) { return m_state.roster.isAlive(agent); });
    std::ranges::sort(agents);
    agents.erase(std::unique(agents.begin(), agents.end()), agents.end());
    return agents;
}

void World::runRounds(std::vector<int> due, bool endsWait) {
    std::vector<int> agents = withRecipientsAndNewcomers(std::move(due));
    int runawayRounds = 0;
    for (int rounds = 1; !agents.empty() && !m_isAbandoned; ++rounds) {
        runawayRounds += runRound(agents, endsWait && rounds == 1) ? 1 : 0;
        const bool wouldGoOn = !m_isAbandoned && !(m_mail.empty() && m_newcomers.empty());
        if (rounds == bounds::roundsAtOneInstant && wouldGoOn) {
            stopRunaway(phrase("runaway: 10,000 rounds at one instant"));
        } else if (runawayRounds == bounds::runawayRoundsAtOneInstant && wouldGoOn) {
            stopRunaway(phrase("runaway: an agent ran away in each of 10 rounds at one instant"));
        }
        agents = withRecipientsAndNewcomers({});
    }
    m_state.roster.compact();
}

bool World::runRound(const std::vector<int>& agents, bool endsWait) {
    const Round round = beginRound(endsWait);
    const std::vector<AgentMessage> mail = std::exchange(m_mail, {});
    std::vector<TurnResults> results((agents.size() + turnsInABatch - 1) / turnsInABatch);
    m_pool.run(static_cast<int>(results.size()), [&](int batch) {
        const std::size_t first = batch * turnsInABatch;
        TurnResults own;
        TurnTaker taker(m_state.roster, round, own);
        auto message = std::ranges::lower_bound(mail, agents[first], {}, &AgentMessage::recipientNumber);
        auto coming = std::span(agents).subspan(first, std::min(turnsInABatch, agents.size() - first));
        for (; !coming.empty(); coming = coming.subspan(1)) {
            m_state.roster.prefetch(coming);
            const int agent = coming.front();
            const auto next = std::find_if(message, mail.end(), [agent](const AgentMessage& each) {
                return each.recipientNumber != agent;
            });
            taker.takeTurn(agent, {std::exchange(message, next), next});
        }
        taker.finish();
        results[batch] = std::move(own);
    });
    applyResults(results, static_cast<int>(agents.size()));
    return std::ranges::any_of(results, &TurnResults::hasRunaway);
}

World::Report World::finishCall(Reply reply) {
    if (const std::int64_t more = std::exchange(m_faultCount, 0) - std::ssize(m_report.faults); more > 0) {
        m_report.faults.push_back(phrase("more faults: {}", more));
    }
    m_report.reply = reply;
    return std::exchange(m_report, {});
}

void World::applyResults(std::span<TurnResults> results, int turns) {
    // Which requests were kept of a round that did too much depends on the threads, so none of them counts.
    const bool didTooMuch = m_budget < 0;
    std::vector<int> leaving;
    for (TurnResults& batch : results) {
        keepRecords(batch);
        std::ranges::copy(batch.finished, std::back_inserter(leaving));
        if (didTooMuch) {
            batch.requests.clear();
            batch.messages.clear();
        }
        for (const AgentRequest& request : batch.requests) {
            perform(request, leaving);
        }
    }
    std::vector<AgentMessage> unread;
    for (const int agent : leaving) {
        remove(agent, unread);
    }
    m_state.roster.refreshIndex();
    for (TurnResults& batch : results) {
        std::ranges::for_each(batch.messages,
                              [this](AgentMessage& message) { dispatch(std::move(message)); });
    }
    std::ranges::for_each(unread, [this](AgentMessage& message) { dispatch(std::move(message)); });
    if (didTooMuch) {
        m_mail.clear();
        stopRunaway(phrase("runaway: more than 2,000,000 messages, moves and spawns at one instant"));
    }
    m_isAbandoned = m_debugHooks.afterRound && m_debugHooks.afterRound(turns);
}

void World::keepRecords(TurnResults& results) {
    m_report.hasRunaway = m_report.hasRunaway || results.hasRunaway;
    m_faultCount += results.faultCount - std::ssize(results.faults);
    std::ranges::for_each(results.faults, [this](std::string& message) { fault(std::move(message)); });
    for (const AgentRow& row : results.rows) {
        m_options.log(row);
    }
    if (m_report.calls.size() < mostCallsReported) {
        std::ranges::move(results.calls, std::back_inserter(m_report.calls));
    }
    for (const auto& [index, coverage] : results.coverage) {
        m_coverage[index].add(coverage);
    }
}

void World::perform(const AgentRequest& request, std::vector<int>& leaving) {
    const GridCell cell = m_state.roster.cellOf(request.agent);
    const Grid& grid = m_state.roster.plan().grid;
    switch (request.kind) {
    case AgentRequest::Kind::Step:
        return m_state.roster.move(request.agent, grid.nearestTo(cell + request.step));
    case AgentRequest::Kind::Wander: {
        const GridCell step =
            wanderingSteps[m_state.random.between(0, static_cast<int>(std::ssize(wanderingSteps)) - 1)];
        return m_state.roster.move(request.agent, grid.nearestTo(cell + step));
    }
    case AgentRequest::Kind::Spawn:
        if (hasRoom()) {
            addNewcomer(m_state.namer.nameSpawn(m_state.roster.plan().templates[request.object].name),
                        request.object, cell);
        }
        return;
    case AgentRequest::Kind::Remove:
        return leaving.push_back(request.object);
    }
}

bool World::hasRoom() {
    if (m_state.roster.livingCount() < m_options.maxAgents) {
        return true;
    }
    // Endless spawning fails many thousands of times.
    if (std::ssize(m_report.faults) >= bounds::faultsReported) {
        ++m_faultCount;
        return false;
    }
    worldFault(phrase("a spawn failed, because the world has the limit of {} agents; spawn fewer, or let "
                      "them finish",
                      withThousands(m_options.maxAgents)));
    return false;
}

int World::addNewcomer(std::string name, int templateIndex, GridCell cell, const std::string& variant) {
    const int agent = m_state.roster.add(std::move(name), templateIndex, cell, m_state.now, variant);
    m_state.roster[agent].machine.seed(m_state.seed + m_state.agentsSeeded++);
    m_newcomers.push_back(agent);
    return agent;
}

void World::remove(int agent, std::vector<AgentMessage>& unread) {
    if (m_state.roster.isAlive(agent)) {
        std::ranges::move(unreadMessagesOf(m_state.roster, agent), std::back_inserter(unread));
        if (m_game) {
            m_game->removing(agent);
        }
        m_state.roster.remove(agent);
    }
}

void World::dispatch(AgentMessage message) {
    message.recipientNumber = m_state.roster.find(message.recipient, message.recipientNumber);
    if (message.recipientNumber == noAgent && message.event) {
        return dispatch(message.returned());
    }
    if (message.recipientNumber != noAgent &&
        (message.event ||
         m_state.roster.templateOf(message.recipientNumber).program->findEvent(undeliveredEventName) >= 0)) {
        m_mail.push_back(std::move(message));
    }
}

void World::stopRunaway(const std::string& cause) {
    if (!m_mail.empty()) {
        const AgentMessage& message = m_mail.front();
        worldFault(phrase("{}, the last with {} from {} to {}; delay one of the messages with 'after'", cause,
                          quote(message.eventName()), toLiteral(message.sender),
                          toLiteral(message.recipient)));
    } else if (!m_newcomers.empty()) {
        worldFault(phrase("{}, the last with a spawn of {}; spawn from a timer or a tick, not at the start",
                          cause, quote(m_state.roster.templateOf(m_newcomers.front()).name)));
    } else {
        worldFault(phrase("{}; send or spawn less, or delay some of it with 'after'", cause));
    }
    m_mail.clear();
    for (const int agent : std::exchange(m_newcomers, {})) {
        if (m_game) {
            m_game->removing(agent);
        }
        m_state.roster.remove(agent);
    }
    m_state.roster.refreshIndex();
}

void World::worldFault(const std::string& message) {
    fault(message);
    if (m_debugHooks.onFault) {
        m_debugHooks.onFault(message);
    }
}

void World::fault(std::string message) {
    ++m_faultCount;
    if (std::ssize(m_report.faults) < bounds::faultsReported) {
        m_report.faults.push_back(std::move(message));
    }
}

} // namespace statewick::inline worlds

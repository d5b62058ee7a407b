#include "core/world/world.h"

#include "core/base/phrase.h"
#include "core/world/turn_taker.h"

#include <algorithm>

namespace statewick {
namespace {

/// The same for any number of threads, so that what is kept of each batch is too.
constexpr std::size_t turnsInABatch = 512;

} // namespace

World::World(std::shared_ptr<const WorldPlan> plan, Options options)
    : m_options(std::move(options)), m_pool(m_options.threads), m_roster(std::move(plan)) {
    for (const AgentGroup& group : m_roster.plan().groups) {
        for (const std::string& name : group.names) {
            m_namer.noteGiven(name);
            setUp(m_roster.add(name, group.templateIndex, group.at.value_or(GridCell()), 0), group);
        }
    }
    m_roster.settle();
    beginCoverage();
}

void World::beginCoverage() {
    m_coverage.clear();
    for (const AgentTemplate& each : m_roster.plan().templates) {
        m_coverage.emplace_back(each.definition());
    }
}

void World::setUp(int agent, const AgentGroup& group) {
    m_roster[agent].tickOffset = group.tickOffset;
    for (const auto& [variable, value] : group.setup) {
        m_roster[agent].machine.set(variable, value);
    }
}

World::Snapshot World::snapshot() const {
    return {m_roster, m_namer, m_seed, m_random, m_agentsSeeded, m_hasStarted, m_now};
}

void World::returnTo(const Snapshot& snapshot) {
    m_roster = snapshot.roster;
    m_namer = snapshot.namer;
    m_seed = snapshot.seed;
    m_random = snapshot.random;
    m_agentsSeeded = snapshot.agentsSeeded;
    m_hasStarted = snapshot.hasStarted;
    m_now = snapshot.now;
    m_isAbandoned = false;
    m_mail.clear();
    m_newcomers.clear();
}

World::Report World::start() {
    m_hasStarted = true;
    m_random = Random(m_seed);
    for (const AgentGroup& group : m_roster.plan().groups) {
        for (std::size_t member = 0; member < group.names.size(); ++member) {
            const auto agent = static_cast<int>(m_agentsSeeded++);
            m_roster[agent].machine.seed(m_seed + agent);
            m_newcomers.push_back(agent);
            if (!group.at) {
                m_roster.move(agent, randomCell());
            }
        }
    }
    m_roster.settle();
    beginInstant();
    runRounds({});
    return finishCall();
}

std::int64_t World::nextDueTime() const {
    std::int64_t next = neverDue;
    for (const std::int64_t due : m_roster.dueTimes()) {
        next = std::min(next, due);
    }
    return next;
}

World::Report World::advance(std::int64_t milliseconds) {
    const std::int64_t end = m_now + milliseconds;
    do {
        m_now = std::min(end, nextDueTime());
        const bool endsWait = m_now == end && m_now > 0;
        beginInstant();
        runRounds(agentsDueNow(endsWait), endsWait);
    } while (m_now < end && !m_isAbandoned);
    return finishCall();
}

World::Report World::apply(int agent, const Input& input) {
    beginInstant();
    const Round round = beginRound(false);
    TurnResults results;
    TurnTaker taker(m_roster, round, results);
    const Reply reply = taker.obey(agent, input);
    taker.finish();
    takeEffect({&results, 1}, 1);
    runRounds({});
    return finishCall(reply);
}

World::Report World::spawn(int templateIndex, const std::string& name) {
    beginInstant();
    if (hasRoom()) {
        m_namer.noteGiven(name);
        addNewcomer(name, templateIndex, randomCell());
        m_roster.settle();
        runRounds({});
    }
    return finishCall();
}

World::Report World::destroy(int agent) {
    beginInstant();
    TurnResults results;
    results.deeds.push_back({Deed::Kind::Remove, agent, agent});
    takeEffect({&results, 1}, 0);
    runRounds({});
    return finishCall();
}

Result<Value> World::evaluate(int agent, const Node& expression) {
    const Round round{m_now, false, {}, m_allowance};
    TurnResults results;
    return TurnTaker(m_roster, round, results).evaluate(agent, expression);
}

std::vector<int> World::preview(int agent, Event event, std::span<const Value> params, Observer* observer) {
    const Round round{m_now, false, {}, m_allowance};
    TurnResults results;
    return TurnTaker(m_roster, round, results).preview(agent, event, params, observer);
}

void World::beginInstant() {
    m_allowance = bounds::deedsAtOneInstant;
}

Round World::beginRound(bool endsWait) {
    const WorldRecords records{m_options.log && m_supervision.mostRows > 0, m_options.keepsCoverage,
                               m_options.keepsCalls, m_supervision.mostRows,
                               m_supervision.onStop ? &m_supervision.onStop : nullptr};
    return {m_now, endsWait, records, m_allowance};
}

std::vector<int> World::agentsDueNow(bool endsWait) const {
    const bool someTickAtTheEnd =
        endsWait && std::ranges::any_of(m_roster.plan().templates, &AgentTemplate::ticksAtTheEndOfAWait);
    const std::span<const std::int64_t> dueTimes = m_roster.dueTimes();
    std::vector<int> due;
    for (int agent = 0; agent < std::ssize(dueTimes); ++agent) {
        if (dueTimes[agent] <= m_now || (someTickAtTheEnd && m_roster.isAlive(agent) &&
                                         m_roster.templateOf(agent).ticksAtTheEndOfAWait())) {
            due.push_back(agent);
        }
    }
    return due;
}

std::vector<int> World::withReadersAndNewcomers(std::vector<int> agents) {
    if (m_mail.empty() && m_newcomers.empty()) {
        return agents;
    }
    std::ranges::stable_sort(m_mail, {}, &Letter::reader);
    std::ranges::transform(m_mail, std::back_inserter(agents), &Letter::reader);
    // One that an edit adds can be destroyed before its first turn.
    std::ranges::copy_if(std::exchange(m_newcomers, {}), std::back_inserter(agents),
                         [this](int agent) { return m_roster.isAlive(agent); });
    std::ranges::sort(agents);
    agents.erase(std::unique(agents.begin(), agents.end()), agents.end());
    return agents;
}

void World::runRounds(std::vector<int> due, bool endsWait) {
    std::vector<int> agents = withReadersAndNewcomers(std::move(due));
    int runawayRounds = 0;
    for (int rounds = 1; !agents.empty() && !m_isAbandoned; ++rounds) {
        runawayRounds += runRound(agents, endsWait && rounds == 1) ? 1 : 0;
        const bool wouldGoOn = !m_isAbandoned && !(m_mail.empty() && m_newcomers.empty());
        if (rounds == bounds::roundsAtOneInstant && wouldGoOn) {
            stopRunaway(phrase("runaway: 10,000 rounds at one instant"));
        } else if (runawayRounds == bounds::runawayRoundsAtOneInstant && wouldGoOn) {
            stopRunaway(phrase("runaway: an agent ran away in each of 10 rounds at one instant"));
        }
        agents = withReadersAndNewcomers({});
    }
    m_roster.compact();
}

bool World::runRound(const std::vector<int>& agents, bool endsWait) {
    const Round round = beginRound(endsWait);
    const std::vector<Letter> mail = std::exchange(m_mail, {});
    std::vector<TurnResults> results((agents.size() + turnsInABatch - 1) / turnsInABatch);
    m_pool.run(static_cast<int>(results.size()), [&](int batch) {
        const std::size_t first = batch * turnsInABatch;
        TurnResults own;
        TurnTaker taker(m_roster, round, own);
        auto letter = std::ranges::lower_bound(mail, agents[first], {}, &Letter::reader);
        auto coming = std::span(agents).subspan(first, std::min(turnsInABatch, agents.size() - first));
        for (; !coming.empty(); coming = coming.subspan(1)) {
            m_roster.prefetch(coming);
            const int agent = coming.front();
            const auto next = std::find_if(letter, mail.end(),
                                           [agent](const Letter& each) { return each.reader != agent; });
            taker.takeTurn(agent, {std::exchange(letter, next), next});
        }
        taker.finish();
        results[batch] = std::move(own);
    });
    takeEffect(results, static_cast<int>(agents.size()));
    return std::ranges::any_of(results, &TurnResults::hasRunaway);
}

World::Report World::finishCall(Reply reply) {
    if (const std::int64_t more = std::exchange(m_faultCount, 0) - std::ssize(m_report.faults); more > 0) {
        m_report.faults.push_back(phrase("more faults: {}", more));
    }
    m_report.reply = reply;
    return std::exchange(m_report, {});
}

} // namespace statewick

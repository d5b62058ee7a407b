#include "core/world/world.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/world/turn_taker.h"

#include <algorithm>

// How what the agents did in a round changes a World.
namespace statewick {
namespace {

constexpr GridCell wanderingSteps[] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}};
constexpr std::size_t mostCallsReported = 100'000;

} // namespace

void World::takeEffect(std::span<TurnResults> results, int turns) {
    // Which deeds were kept of a round that did too much depends on the threads, so none of them counts.
    const bool didTooMuch = m_allowance < 0;
    std::vector<int> leaving;
    for (TurnResults& batch : results) {
        keepRecords(batch);
        std::ranges::copy(batch.finished, std::back_inserter(leaving));
        if (didTooMuch) {
            batch.deeds.clear();
            batch.letters.clear();
        }
        for (const Deed& deed : batch.deeds) {
            perform(deed, leaving);
        }
    }
    std::vector<Letter> unread;
    for (const int agent : leaving) {
        remove(agent, unread);
    }
    m_roster.settle();
    for (TurnResults& batch : results) {
        std::ranges::for_each(batch.letters, [this](Letter& letter) { dispatch(std::move(letter)); });
    }
    std::ranges::for_each(unread, [this](Letter& letter) { dispatch(std::move(letter)); });
    if (didTooMuch) {
        m_mail.clear();
        stopRunaway(phrase("runaway: more than 2,000,000 messages, moves and spawns at one instant"));
    }
    m_isAbandoned = m_supervision.afterRound && m_supervision.afterRound(turns);
}

void World::keepRecords(TurnResults& results) {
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

void World::perform(const Deed& deed, std::vector<int>& leaving) {
    const GridCell cell = m_roster.cellOf(deed.agent);
    const Grid& grid = m_roster.plan().grid;
    switch (deed.kind) {
    case Deed::Kind::Step:
        return m_roster.move(deed.agent, grid.nearestTo(cell + deed.step));
    case Deed::Kind::Wander: {
        const GridCell step =
            wanderingSteps[m_random.between(0, static_cast<int>(std::ssize(wanderingSteps)) - 1)];
        return m_roster.move(deed.agent, grid.nearestTo(cell + step));
    }
    case Deed::Kind::Spawn:
        if (hasRoom()) {
            addNewcomer(m_namer.nameSpawn(m_roster.plan().templates[deed.object].name), deed.object, cell);
        }
        return;
    case Deed::Kind::Remove:
        return leaving.push_back(deed.object);
    }
}

bool World::hasRoom() {
    if (m_roster.livingCount() < m_options.mostAgents) {
        return true;
    }
    // Endless spawning fails many thousands of times.
    if (std::ssize(m_report.faults) >= bounds::faultsReported) {
        ++m_faultCount;
        return false;
    }
    ownFault(phrase("a spawn failed, because the world has the limit of {} agents; spawn fewer, or let "
                    "them finish",
                    withThousands(m_options.mostAgents)));
    return false;
}

int World::addNewcomer(std::string name, int templateIndex, GridCell cell) {
    const int agent = m_roster.add(std::move(name), templateIndex, cell, m_now);
    m_roster[agent].machine.seed(m_seed + m_agentsSeeded++);
    m_newcomers.push_back(agent);
    return agent;
}

void World::remove(int agent, std::vector<Letter>& unread) {
    if (m_roster.isAlive(agent)) {
        std::ranges::move(unreadLettersOf(m_roster, agent), std::back_inserter(unread));
        m_roster.remove(agent);
    }
}

void World::dispatch(Letter letter) {
    letter.reader = m_roster.find(letter.recipient, letter.reader);
    if (letter.reader == noAgent && letter.event) {
        return dispatch(letter.returned());
    }
    if (letter.reader != noAgent &&
        (letter.event || m_roster.templateOf(letter.reader).program->findEvent(undeliveredEventName) >= 0)) {
        m_mail.push_back(std::move(letter));
    }
}

void World::stopRunaway(const std::string& message) {
    if (!m_mail.empty()) {
        const Letter& letter = m_mail.front();
        ownFault(phrase("{}, the last with {} from {} to {}; delay one of the messages with 'after'", message,
                        quote(letter.eventName()), toLiteral(letter.sender), toLiteral(letter.recipient)));
    } else if (!m_newcomers.empty()) {
        ownFault(phrase("{}, the last with a spawn of {}; spawn from a timer or a tick, not at the start",
                        message, quote(m_roster.templateOf(m_newcomers.front()).name)));
    } else {
        ownFault(phrase("{}; send or spawn less, or delay some of it with 'after'", message));
    }
    m_mail.clear();
    for (const int agent : std::exchange(m_newcomers, {})) {
        m_roster.remove(agent);
    }
    m_roster.settle();
}

void World::ownFault(const std::string& message) {
    fault(message);
    if (m_supervision.onFault) {
        m_supervision.onFault(message);
    }
}

void World::fault(std::string message) {
    ++m_faultCount;
    if (std::ssize(m_report.faults) < bounds::faultsReported) {
        m_report.faults.push_back(std::move(message));
    }
}

} // namespace statewick

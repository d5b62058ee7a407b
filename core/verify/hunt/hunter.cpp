#include "core/verify/hunt/hunter.h"

#include "core/verify/hunt/shortening.h"

#include <cmath>

namespace statewick::search {
namespace {

using abstraction::mixNames;

abstraction::Focus focusOnAll(const abstraction::Skeleton& skeleton) {
    abstraction::Focus focus;
    for (int variable = 0; std::cmp_less(variable, skeleton.definition.variables.size()); ++variable) {
        if (skeleton.cone.variables[variable]) {
            focus.variables.insert(variable);
        }
    }
    return focus;
}

/// Small numbers are told apart finely and large ones coarsely, so that a counter is new for a while, but not
/// for ever.
std::uint64_t magnitudeOf(double number) {
    constexpr double stepsInAnOctave = 6;
    constexpr double largest = 1e5;
    return static_cast<std::uint64_t>(
               std::lround(std::log2(1 + std::min(largest, std::abs(number))) * stepsInAnOctave)) *
               2 +
           (number < 0 ? 1 : 0);
}

} // namespace

Hunter::Hunter(const abstraction::Skeleton& skeleton, const Machine& origin, Budget& budget)
    : m_skeleton(skeleton), m_precision(*skeleton.original, skeleton.ranges, focusOnAll(skeleton)),
      m_budget(budget), m_dealer(skeleton, m_precision), m_game(origin, m_dealer.answers()),
      m_spare(origin, m_dealer.answers()) {
    m_camps.push_back({m_game.machine(), 0, {}});
}

void Hunter::hunt(std::vector<Quarry>& quarries, std::int64_t work) {
    const std::int64_t end = m_game.work + work;
    m_nearest.clear();
    while (!quarries.empty() && m_game.work < end && m_budget.spend()) {
        if (m_nearest.size() != quarries.size()) {
            m_nearest.assign(quarries.size(), {});
            for (std::uint32_t camp = 1; camp < m_camps.size(); ++camp) {
                measure(camp, quarries);
            }
        }
        roam(quarries, m_dealer.below(quarries.size()));
    }
}

void Hunter::measure(std::uint32_t camp, const std::vector<Quarry>& quarries) {
    for (std::size_t index = 0; index < quarries.size(); ++index) {
        if (const std::uint32_t distance =
                quarries[index].distance ? quarries[index].distance(m_camps[camp].machine) : noEntry;
            distance != noEntry) {
            m_nearest[index][distance].push_back(camp);
        }
    }
}

std::uint32_t Hunter::chooseCamp(std::size_t quarry) {
    const auto& nearest = m_nearest[quarry];
    auto group = m_dealer.oneIn(2) ? nearest.begin() : nearest.end();
    while (group != nearest.end() && m_dealer.oneIn(2)) {
        ++group;
    }
    const auto any = [&] {
        return group == nearest.end() ? static_cast<std::uint32_t>(m_dealer.below(m_camps.size()))
                                      : group->second[m_dealer.below(group->second.size())];
    };
    std::uint32_t chosen = m_dealer.oneIn(40) ? 0 : any();
    for (int rivals = 0; rivals < 3 && chosen != 0; ++rivals) {
        const std::uint32_t rival = any();
        chosen = m_camps[rival].visits < m_camps[chosen].visits ? rival : chosen;
    }
    ++m_camps[chosen].visits;
    return chosen;
}

bool Hunter::isAhead(const std::vector<Quarry>& quarries, std::size_t followed) const {
    constexpr std::size_t enough = 8;
    const std::uint32_t distance =
        quarries[followed].distance ? quarries[followed].distance(m_game.machine()) : noEntry;
    const auto group = m_nearest[followed].find(distance);
    return distance != noEntry && (group == m_nearest[followed].end() || group->second.size() < enough);
}

void Hunter::roam(std::vector<Quarry>& quarries, std::size_t followed) {
    std::uint32_t camp = chooseCamp(followed);
    constexpr std::size_t mostCamps = 20'000;
    constexpr int repeats[] = {1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 10, 40};
    m_game.returnTo(m_camps[camp].machine);
    m_hasSeenNovelty = false;
    std::vector<Action> actions;
    for (std::size_t left = 2 + m_dealer.below(16); left > 0 && m_game.machine().status() <= Status::Running;
         --left) {
        const std::vector<Action>& earlier = actions.empty() ? m_camps[camp].actions : actions;
        Action action = m_dealer.deal(m_game.machine(), earlier.empty() ? nullptr : &earlier.back());
        const int most = action.call.kind == PlayStep::Kind::Start ? 1
                         : m_dealer.oneIn(200)                     ? 1000
                                               : repeats[m_dealer.below(std::size(repeats))];
        bool isNew = false;
        auto sighted = quarries.end();
        for (action.times = 0;
             action.times < most && sighted == quarries.end() && !isNew && m_budget.spend();) {
            m_game.perform(action, action.times++);
            sighted = std::ranges::find_if(quarries,
                                           [this](const Quarry& quarry) { return quarry.isSighted(m_game); });
            isNew = noteNovelties() && most < 40;
        }
        actions.push_back(std::move(action));
        if (sighted != quarries.end()) {
            for (std::uint32_t before = camp; before != 0; before = m_camps[before].parent) {
                actions.insert(actions.begin(), m_camps[before].actions.begin(),
                               m_camps[before].actions.end());
            }
            if (pursue(*sighted, std::move(actions))) {
                quarries.erase(sighted);
                std::erase_if(quarries,
                              [](const Quarry& quarry) { return quarry.isWanted && !quarry.isWanted(); });
            }
            return;
        }
        if ((m_hasSeenNovelty || isAhead(quarries, followed)) && m_camps.size() < mostCamps &&
            m_game.machine().status() == Status::Running) {
            m_camps.push_back({m_game.machine(), camp, std::exchange(actions, {})});
            camp = static_cast<std::uint32_t>(m_camps.size() - 1);
            measure(camp, quarries);
            m_hasSeenNovelty = false;
        }
    }
}

bool Hunter::noteNovelties() {
    const Machine& machine = m_game.machine();
    std::vector<std::uint64_t>& facts = m_facts;
    facts.clear();
    machine.state().bits.forEachIn(machine.program().leaves(),
                                   [&](StateIndex leaf) { facts.push_back(mixNames(1, leaf)); });
    const std::size_t leaves = facts.size();
    std::uint64_t cells = 0;
    for (int variable = 0; std::cmp_less(variable, machine.variables().size()); ++variable) {
        const Value& value = machine.variables()[variable];
        if (m_skeleton.cone.variables[variable] &&
            m_skeleton.definition.variables[variable].input != InputKind::Always) {
            const abstraction::Interval number = m_skeleton.ranges.of(value);
            const int cell = m_precision.ofVariable(variable).cellsAround(number).first;
            cells = mixNames(cells, cell);
            facts.push_back(mixNames(mixNames(mixNames(2, variable), cell), magnitudeOf(number.low)));
        }
    }
    std::uint64_t running = 0;
    for (std::size_t position = 0; position < machine.timers().size(); ++position) {
        running += mixNames(static_cast<int>(machine.timers()[position].event.kind),
                            machine.timers()[position].event.index);
    }
    for (const Ongoing::Cooldown& cooldown : machine.ongoing().cooldowns) {
        running += mixNames(99, cooldown.transition);
    }
    machine.stacks().forEach(
        [&](const StateStacks::Record& record) { running += mixNames(98, record.leaves.front()); });
    facts.insert(facts.end(),
                 {mixNames(3, cells), mixNames(mixNames(4, running), machine.ongoing().tasks.size())});
    std::uint64_t summary = 0;
    for (const std::uint64_t fact : facts) {
        summary = mixNames(summary, fact);
    }
    bool isNew = false;
    for (std::size_t leaf = 0; leaf < leaves && summary != m_lastSummary; ++leaf) {
        for (std::size_t other = leaf + 1; other < facts.size(); ++other) {
            isNew = m_known.insert(mixNames(facts[leaf], facts[other])).second || isNew;
        }
    }
    m_lastSummary = summary;
    m_hasSeenNovelty = m_hasSeenNovelty || isNew;
    return isNew;
}

bool Hunter::pursue(Quarry& quarry, std::vector<Action> actions) {
    constexpr int mostFalseAlarms = 40;
    if (quarry.isReal && !quarry.isReal(m_game, actions.back())) {
        return ++quarry.falseAlarms == mostFalseAlarms;
    }
    const Machine& origin = m_camps.front().machine;
    std::vector<Action> shorter = shortened(actions, origin, m_spare, quarry.isSighted, m_budget);
    replay(shorter, origin, m_spare);
    if (quarry.isReal && !quarry.isReal(m_spare, shorter.back())) {
        shorter = std::move(actions);
    }
    Play play;
    replay(shorter, origin, m_spare, &play);
    quarry.falseAlarms += mostFalseAlarms / 8;
    return quarry.take(std::move(play), m_spare) || quarry.falseAlarms >= mostFalseAlarms;
}

bool Hunter::canStayIdle(const Machine& machine, const Action& last, StateIndex state) {
    constexpr std::int64_t leastPatience = 600'000;
    constexpr int tries = 6;
    TrialGame game(machine, m_dealer.answers());
    for (int tried = 0; tried < tries; ++tried) {
        game.returnTo(machine);
        const Action model =
            tried == 0 ? Action{.call = {}, .answers = last.answers} : m_dealer.deal(machine, nullptr);
        std::int64_t end = machine.now() + leastPatience;
        end =
            machine.timers().empty() ? end : std::max(end, machine.timers()[machine.timers().size() - 1].due);
        bool hasStayed = true;
        while (hasStayed && game.machine().now() <= end && m_budget.spend()) {
            for (const Action& action : m_dealer.dealIdleSecond(game.machine(), model, tried % 2 == 1)) {
                game.watched = state;
                game.perform(action, 0);
                hasStayed = hasStayed && game.watched == state && game.machine().status() == Status::Running;
            }
        }
        m_game.work += std::exchange(game.work, 0) / 4;
        if (hasStayed) {
            return game.machine().now() > end;
        }
    }
    return false;
}

} // namespace statewick::search

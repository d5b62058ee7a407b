#include "core/compare/behaviour/gap_hunter.h"

#include "core/debug/scenario_words.h"
#include "core/files/fingerprint.h"

#include <algorithm>
#include <cmath>

namespace statewick::inline comparing {
namespace {

std::uint64_t hashOfPair(std::uint64_t first, std::uint64_t second) {
    const std::uint64_t mixed = (first + 0x9E3779B97F4A7C15ULL) * 0xBF58476D1CE4E5B9ULL + second;
    return (mixed ^ (mixed >> 29)) * 0x94D049BB133111EBULL;
}

/// Small numbers are told apart finely and large ones coarsely, so that a counter stays new for a while.
std::uint64_t bucketOfValue(const Value& value) {
    if (value.type() == Type::String || value.type() == Type::Agent) {
        return stableHash(value.text()) % 16;
    }
    const double number = value.asFloat();
    return std::isfinite(number)
               ? static_cast<std::uint64_t>(std::lround(std::log2(1 + std::abs(number)) * 6)) * 2 +
                     (number < 0 ? 1 : 0)
               : 0;
}

} // namespace

GapHunter::GapHunter(Lockstep& game, search::Budget& budget)
    : m_game(game), m_budget(budget), m_dealer(game) {
    m_camps.push_back({game.snapshot()});
}

bool GapHunter::noteNovelties() {
    std::vector<std::uint64_t> leaves;
    std::vector<std::uint64_t> facts;
    for (const std::size_t version : {0U, 1U}) {
        const Machine& machine = m_game.machine(version);
        for (const StateIndex leaf : machine.activeLeaves()) {
            leaves.push_back(hashOfPair(version, leaf));
        }
        for (std::size_t variable = 0; variable < machine.variables().size(); ++variable) {
            facts.push_back(
                hashOfPair(hashOfPair(2 + version, variable), bucketOfValue(machine.variables()[variable])));
        }
        facts.push_back(hashOfPair(hashOfPair(4 + version, std::min<std::size_t>(machine.timers().size(), 4)),
                                   machine.ongoing().cooldowns.size()));
    }
    facts.insert(facts.end(), leaves.begin(), leaves.end());
    bool isNew = false;
    for (const std::uint64_t leaf : leaves) {
        for (const std::uint64_t fact : facts) {
            isNew = m_known.insert(hashOfPair(leaf, fact)).second || isNew;
        }
    }
    m_work += static_cast<std::int64_t>(leaves.size() * facts.size() / 256);
    return isNew;
}

bool GapHunter::play(const Lockstep::Move& move, std::size_t camp, Moves& moves) {
    moves.push_back(move);
    const Lockstep::Gap gap = m_game.play(move);
    const std::int64_t period = m_game.definition(0).tickEvery;
    const bool waits = move[0] && move[0]->kind == Input::Kind::Wait;
    m_work += 1 + std::ssize(m_game.report(0).calls) / 8 +
              (waits && period > 0 ? move[0]->amount / period / 32 : 0);
    if (gap > m_gap) {
        m_gap = gap;
        m_found = moves;
        for (; camp != 0; camp = m_camps[camp].parent) {
            m_found.insert(m_found.begin(), m_camps[camp].moves.begin(), m_camps[camp].moves.end());
        }
    }
    return noteNovelties();
}

void GapHunter::follow(const Moves& moves) {
    m_game.returnTo(m_camps.front().machines);
    Moves played;
    for (auto move = moves.begin(); move != moves.end() && m_gap != Lockstep::Gap::Outputs; ++move) {
        play(*move, 0, played);
    }
    if (m_game.machine(0).status() != Status::NotStarted) {
        // It was aimed at a place where the two are built differently, so it deserves more visits.
        m_camps.push_back({m_game.snapshot(), 0, std::move(played), -100});
    }
}

void GapHunter::roam(std::size_t camp) {
    constexpr std::size_t mostCamps = 20'000;
    ++m_camps[camp].visits;
    m_game.returnTo(m_camps[camp].machines);
    Moves moves;
    const auto goesOn = [this] {
        return m_gap != Lockstep::Gap::Outputs && m_budget.spend() &&
               (m_game.machine(0).status() <= Status::Running ||
                m_game.machine(1).status() <= Status::Running);
    };
    bool isNew = false;
    for (const Lockstep::Move& move : camp == 0 ? m_dealer.dealStart() : Moves()) {
        isNew = play(move, camp, moves) || isNew;
    }
    for (std::size_t left = 4 + m_dealer.below(24); left > 0 && goesOn(); --left) {
        if (isNew && m_camps.size() < mostCamps) {
            m_camps.push_back({m_game.snapshot(), camp, std::exchange(moves, {})});
            camp = m_camps.size() - 1;
        }
        isNew = false;
        const std::optional<Lockstep::Move> move = m_dealer.deal();
        // A counter needs the same move many times over.
        for (int times = !move                 ? 0
                         : m_dealer.oneIn(400) ? 300
                         : m_dealer.oneIn(30)  ? 12
                                               : 1;
             times > 0 && goesOn(); --times) {
            isNew = play(*move, camp, moves) || isNew;
        }
    }
    ++m_work;
}

void GapHunter::hunt(std::int64_t moves, bool usesOwnWords) {
    m_dealer.usesOwnWords = usesOwnWords;
    for (const std::int64_t end = m_work + moves;
         m_work < end && m_gap != Lockstep::Gap::Outputs && m_budget.spend();) {
        std::size_t camp = m_dealer.oneIn(8) ? 0 : m_dealer.below(m_camps.size());
        for (int rivals = 0; rivals < 3 && camp != 0; ++rivals) {
            const std::size_t rival = m_dealer.below(m_camps.size());
            camp = m_camps[rival].visits < m_camps[camp].visits ? rival : camp;
        }
        roam(camp);
    }
}

bool GapHunter::replay(Moves& moves) {
    m_game.returnTo(m_camps.front().machines);
    for (std::size_t played = 0; played < moves.size(); ++played) {
        const std::optional<Input>& input = moves[played][0] ? moves[played][0] : moves[played][1];
        const bool isTooEarly = input->mayStep() && input->kind != Input::Kind::Start &&
                                m_game.machine(0).status() == Status::NotStarted;
        if (isTooEarly) {
            return false;
        }
        ++m_work;
        if (m_game.play(moves[played]) == m_gap) {
            moves.resize(played + 1);
            return true;
        }
    }
    return false;
}

GapHunter::Moves GapHunter::shortestGame() {
    constexpr std::int64_t mostWork = 400'000;
    const std::int64_t end = m_work + mostWork;
    Moves best = m_found;
    const auto tryInstead = [&](Moves shorter) {
        const bool holds = m_work < end && replay(shorter);
        if (holds) {
            best = std::move(shorter);
        }
        return holds;
    };
    for (std::size_t before = best.size() + 1; best.size() < before;) {
        before = best.size();
        for (std::size_t length = best.size() / 2; length > 0; length /= 2) {
            for (std::size_t begin = 0; begin + length <= best.size() && m_work < end;) {
                Moves shorter = best;
                shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(begin),
                              shorter.begin() + static_cast<std::ptrdiff_t>(begin + length));
                begin += tryInstead(std::move(shorter)) ? 0 : length;
            }
        }
        const auto waitsAt = [&best](std::size_t position) {
            return best[position][0] && best[position][0]->kind == Input::Kind::Wait;
        };
        for (std::size_t position = best.size(); position-- > 1 && m_work < end;) {
            if (position < best.size() && waitsAt(position) && waitsAt(position - 1) &&
                best[position][0]->amount + best[position - 1][0]->amount <= longestWait) {
                Moves joined = best;
                joined[position - 1] =
                    m_game.moveFor(0, Input::wait(best[position][0]->amount + best[position - 1][0]->amount));
                joined.erase(joined.begin() + static_cast<std::ptrdiff_t>(position));
                tryInstead(std::move(joined));
            }
        }
    }
    replay(best);
    return best;
}

} // namespace statewick::inline comparing

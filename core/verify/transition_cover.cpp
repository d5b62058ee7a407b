#include "core/verify/transition_cover.h"

#include "core/search/trace.h"
#include "core/verify/play_text.h"

namespace statewick::search {
namespace {

/// A greedy tour: each scenario goes to a transition that none has taken, and on to the nearest other one.
class CoverWriter {
public:
    CoverWriter(BreadthFirstSearch& bfs, std::vector<bool>& isCovered)
        : m_bfs(bfs), m_generator(bfs.generator), m_isCovered(isCovered) {
        for (const std::uint32_t state : bfs.takenFrom) {
            m_isWanted.push_back(state != noEntry && !isCovered[m_isWanted.size()]);
        }
    }

    void write(Verification& result) {
        for (int transition = 0; std::cmp_less(transition, m_isWanted.size()); ++transition) {
            if (m_isWanted[transition]) {
                addScenario(transition, result.cover);
            }
        }
        // Only now, since a later scenario may take a transition whose own did not replay.
        for (int transition = 0; std::cmp_less(transition, m_isWanted.size()); ++transition) {
            if (m_isWanted[transition]) {
                result.uncovered.push_back(transition);
            } else if (m_bfs.takenFrom[transition] != noEntry) {
                m_isCovered[transition] = true;
            }
        }
    }

private:
    static constexpr std::uint32_t mostStatesAhead = 20'000;

    bool isCleanRun() const {
        return m_generator.isFaultFree() && m_generator.choices().reactions.empty() && !m_generator.isGuess();
    }
    bool takesWanted() const {
        return std::ranges::any_of(m_generator.observer().taken,
                                   [this](int transition) { return m_isWanted[transition]; });
    }
    void strikeOff(std::span<const int> taken) {
        for (const int transition : taken) {
            m_isWanted[transition] = false;
        }
    }

    void addScenario(int transition, std::vector<std::string>& scenarios) {
        const std::vector<bool> wanted = m_isWanted;
        Trace trace(m_generator);
        if (!trace.follow(m_bfs.space, m_bfs.takenFrom[transition]) ||
            !trace.addRun([&] { return std::ranges::count(m_generator.observer().taken, transition) > 0; })) {
            return;
        }
        std::size_t struck = 0;
        do {
            strikeOff(std::span(trace.taken()).subspan(std::exchange(struck, trace.taken().size())));
        } while (!trace.end().empty() && extend(trace));
        if (const std::optional<Play> play = trace.toPlay()) {
            strikeOff(trace.taken());
            scenarios.push_back(scenarioOf(m_generator.origin().sharedProgram(), *play));
        } else {
            m_isWanted = wanted;
        }
    }

    /// A run that finishes the machine ends the scenario, so it is the last resort.
    bool extend(Trace& trace) {
        if (std::ranges::count(m_isWanted, true) == 0) {
            return false;
        }
        StateSpace ahead(m_generator, trace.end());
        std::uint32_t found = noEntry;
        bool goesOn = false;
        const auto isUseful = [&](bool mustGoOn) {
            return isCleanRun() && takesWanted() && (!mustGoOn || m_generator.endsRunning());
        };
        for (std::uint32_t state = 0;
             state < std::min(ahead.size(), mostStatesAhead) && !goesOn && m_bfs.budget.spend(); ++state) {
            m_generator.load(ahead.keys()[state]);
            m_generator.expand([&] {
                const Words key = m_generator.target();
                goesOn = isUseful(true);
                if (goesOn || (found == noEntry && isUseful(false))) {
                    found = state;
                } else if (isCleanRun() && ahead.size() < mostStatesAhead &&
                           ahead.keys().find(key) == noEntry && ahead.findSubsumer(key) == noEntry) {
                    ahead.addSubsumer(ahead.add(key, WordTable::hashOf(key), state));
                }
                return !goesOn;
            });
        }
        return found != noEntry && trace.follow(ahead, found) &&
               trace.addRun([&] { return isUseful(goesOn); });
    }

    BreadthFirstSearch& m_bfs;
    SuccessorGenerator& m_generator;
    std::vector<bool>& m_isCovered;
    std::vector<bool> m_isWanted;
};

} // namespace

void writeTransitionCover(BreadthFirstSearch& bfs, std::vector<bool>& isCovered, Verification& result) {
    CoverWriter(bfs, isCovered).write(result);
}

} // namespace statewick::search

#include "core/verify/cover.h"

#include "core/search/trail.h"
#include "core/verify/play_text.h"

namespace statewick::search {
namespace {

/// Each scenario goes to a transition that none has taken, and on to the nearest such one while there is any.
class CoverWriter {
public:
    explicit CoverWriter(Survey& survey) : m_survey(survey), m_explorer(survey.explorer) {
        for (const std::uint32_t state : survey.takenFrom) {
            m_isWanted.push_back(state != noEntry);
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
            }
        }
    }

private:
    static constexpr std::uint32_t mostStatesAhead = 20'000;

    bool isCleanRun() const {
        const Chooser& chooser = m_explorer.chooser();
        return chooser.faults.empty() && !chooser.hasChangedAnswer && !m_explorer.target().empty();
    }
    bool takesWanted() const {
        return std::ranges::any_of(m_explorer.watcher().taken,
                                   [this](int transition) { return m_isWanted[transition]; });
    }
    void strikeOff(std::span<const int> taken) {
        for (const int transition : taken) {
            m_isWanted[transition] = false;
        }
    }

    void addScenario(int transition, std::vector<std::string>& scenarios) {
        const std::vector<bool> wanted = m_isWanted;
        Trail trail(m_explorer);
        if (!trail.follow(m_survey.space, m_survey.takenFrom[transition]) ||
            !trail.addRun([&] { return std::ranges::count(m_explorer.watcher().taken, transition) > 0; })) {
            return;
        }
        std::size_t struck = 0;
        do {
            strikeOff(std::span(trail.taken()).subspan(std::exchange(struck, trail.taken().size())));
        } while (!trail.end().empty() && extend(trail));
        if (const std::optional<Play> play = trail.toPlay()) {
            strikeOff(trail.taken());
            scenarios.push_back(scenarioOf(m_explorer.origin().sharedProgram(), *play));
        } else {
            m_isWanted = wanted;
        }
    }

    /// A run that finishes the machine ends the scenario, so it is the last resort.
    bool extend(Trail& trail) {
        if (std::ranges::count(m_isWanted, true) == 0) {
            return false;
        }
        StateSpace ahead(m_explorer, trail.end());
        std::uint32_t found = noEntry;
        bool goesOn = false;
        const auto isUseful = [&](bool mustGoOn) {
            return isCleanRun() && takesWanted() && (!mustGoOn || m_explorer.endsRunning());
        };
        for (std::uint32_t state = 0;
             state < std::min(ahead.size(), mostStatesAhead) && !goesOn && m_survey.budget.spend(); ++state) {
            m_explorer.load(ahead.keys()[state]);
            m_explorer.expand([&] {
                const Words key = m_explorer.target();
                goesOn = isUseful(true);
                if (goesOn || (found == noEntry && isUseful(false))) {
                    found = state;
                } else if (isCleanRun() && ahead.size() < mostStatesAhead &&
                           ahead.keys().find(key) == noEntry && ahead.findCover(key) == noEntry) {
                    ahead.letCover(ahead.add(key, WordTable::hashOf(key), state));
                }
                return !goesOn;
            });
        }
        return found != noEntry && trail.follow(ahead, found) &&
               trail.addRun([&] { return isUseful(goesOn); });
    }

    Survey& m_survey;
    Explorer& m_explorer;
    std::vector<bool> m_isWanted;
};

} // namespace

void writeCover(Survey& survey, Verification& result) {
    CoverWriter(survey).write(result);
}

} // namespace statewick::search

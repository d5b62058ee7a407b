#pragma once

#include "core/search/trail.h"
#include "core/verify/survey.h"
#include "core/verify/verifier.h"

namespace statewick::search {

/// Turns what a survey saw into findings. One that needs a way there is only made once that has replayed.
class Reporter {
public:
    Reporter(Survey& survey, Verification& result)
        : m_survey(survey), m_explorer(survey.explorer), m_definition(survey.definition), m_result(result) {}

    /// What was seen to happen: faults, and broken `always`, `never` and `handled` rules.
    void reportMishaps();
    /// What can no longer happen, or never can, and then the warnings.
    void reportTheRest();
    bool hasFailedReplay() const { return m_hasFailedReplay; }

private:
    /// The last lines of a finding's scenario and test.
    struct Ending {
        std::string seen = {};
        std::string promised = {};
    };

    void reportFault(const Survey::Sighting<Fault>& sighting);
    void reportRefusal(const Survey::Sighting<Refusal>& sighting);
    void reportBrokenCondition(int rule);
    void reportStuck();
    void reportDoomedRule(int rule);
    void reportNevers();

    Finding aboutRule(int rule, const std::string& message) const;
    /// The active leaves of the loaded state, and those with the variables that matter.
    std::vector<StateIndex> loadedLeaves() const;
    std::string describeLoaded() const;
    std::string expectLoaded() const;
    std::optional<Play> playTo(std::uint32_t state, const std::optional<Zone>& part,
                               const Trail::RunTest& lastRun);
    void add(Finding finding, const std::optional<Play>& play, const Ending& ending);

    Survey& m_survey;
    Explorer& m_explorer;
    const Definition& m_definition;
    Verification& m_result;
    bool m_hasFailedReplay = false;
};

} // namespace statewick::search

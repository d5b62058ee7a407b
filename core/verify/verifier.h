#pragma once

#include "core/search/play.h"
#include "core/search/search_limits.h"

namespace statewick::inline verification {

enum class Proof : std::uint8_t { Proven, Violated, Unproven };

/// Violations first, then warnings.
enum class FindingCode : std::uint8_t { Stuck, Runaway, Fault, Rule, NeverActive, NeverTaken, GuardGap };

constexpr auto spellingOf(Proof /*any*/) {
    return std::array{"proven", "violated", "unproven"};
}

constexpr auto spellingOf(FindingCode /*any*/) {
    return std::array{"stuck", "runaway", "fault", "rule", "never-active", "never-taken", "guard-gap"};
}

/// One violation or warning.
struct Finding {
    FindingCode code = FindingCode::Stuck;
    /// The state, transition or rule, named as in a Problem.
    std::string where;
    std::string message;
    /// The shortest counterexample, which has been replayed. Empty for what never happens.
    std::string scenario = {};
    Play play = {};
    /// The same as a test. Where a scenario can say what ought to happen, it fails until the chart is mended.
    std::string test = {};
    bool doesTestFail = false;

    // What it is about, as indices into the definition.
    std::vector<StateIndex> states = {};
    int transition = -1;
    int rule = -1;
    int event = -1;
    /// The variant that it was found in, or "" for the chart itself.
    std::string variant = {};

    bool isViolation() const { return code < FindingCode::NeverActive; }
};

struct Verification {
    Proof verdict = Proof::Unproven;
    std::vector<Finding> findings = {};
    /// What was not searched, and what to bound.
    std::vector<std::string> reasons = {};
    /// Whether a limit or the user ended the search.
    bool wasCutShort = false;
    /// What the verdict takes for granted.
    std::vector<std::string> assumptions = {};
    /// The verdict on each rule.
    std::vector<Proof> rules = {};

    std::int64_t states = 0;
    /// Moves between states in which a transition was taken.
    std::int64_t edges = 0;
    /// The most moves that any state is from the start.
    std::int64_t depth = 0;

    /// If it was asked for: scenarios that take every transition that can be taken.
    std::vector<std::string> cover = {};
    /// Transitions that can be taken, but that no scenario could be written for.
    std::vector<int> uncovered = {};
};

/// "rule 2", or "rule 1 of Fight/Jab" for one of an included chart.
std::string nameOfRule(const Definition& definition, int rule);

/// Model-checks a chart: searches every state that any game can bring it to. The chart and each of its
/// variants get an equal share of the time. A program that is a variant is searched alone.
Verification verifyChart(const std::shared_ptr<const Program>& program, const SearchLimits& limits = {},
                         bool wantsCover = false);

} // namespace statewick::inline verification

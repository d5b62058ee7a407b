#pragma once

#include "core/search/play.h"
#include "core/search/search_limits.h"

namespace statewick::inline verification {

enum class Proof : std::uint8_t { Proven, Violated, Unproven };

/// Violations first, then warnings.
enum class FindingCode : std::uint8_t {
    Stuck,
    Runaway,
    Fault,
    Rule,
    Dropped,
    NeverActive,
    NeverTaken,
    GuardGap
};

constexpr auto spellingOf(Proof /*any*/) {
    return std::array{"proven", "violated", "unproven"};
}

constexpr auto spellingOf(FindingCode /*any*/) {
    return std::array{"stuck",   "runaway",      "fault",       "rule",
                      "dropped", "never-active", "never-taken", "guard-gap"};
}

/// A change to the chart that answers a finding, if what was found is meant.
struct FindingFix {
    enum class Kind : std::uint8_t { Rests, Changes, Constant };

    Kind kind;
    std::string title;
    /// The path of the state, or the name of the command or the variable.
    std::string subject;
    /// The query that the command changes.
    std::string query = {};
};

constexpr auto spellingOf(FindingFix::Kind /*any*/) {
    return std::array{"rests", "changes", "constant"};
}

/// One violation or warning.
struct Finding {
    FindingCode code = FindingCode::Stuck;
    /// The state, transition or rule, named as in a Problem.
    std::string where;
    std::string message;
    /// A counterexample, which has been replayed. Empty for what never happens.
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
    std::vector<FindingFix> fixes = {};

    bool isViolation() const { return code < FindingCode::Dropped; }
};

struct Verification {
    Proof verdict = Proof::Unproven;
    std::vector<Finding> findings = {};
    /// Each property that stays open, and why.
    std::vector<std::string> reasons = {};
    /// Whether a limit or the user ended the search.
    bool wasCutShort = false;
    /// What the verdict takes for granted.
    std::vector<std::string> assumptions = {};
    /// The verdict on each rule.
    std::vector<Proof> rules = {};
    /// The verdict on getting stuck, in any state.
    Proof neverStuck = Proof::Unproven;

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

struct VerifyRequest {
    bool wantsCover = false;
    /// Most charts ignore an event on purpose somewhere, as a locked door does.
    bool wantsGuardGaps = false;
    /// Hears of each violation and each dropped event as soon as it is found.
    std::function<void(const Finding&)> found = {};
};

/// The verdict on two things together.
Proof worseOf(Proof first, Proof second);

/// "rule 2", or "rule 1 of Fight/Jab" for one of an included chart.
std::string nameOfRule(const Definition& definition, int rule);

/// Decides whether any game can make a chart go wrong. The chart and each of its variants get an equal share
/// of the time. A program that is a variant is verified alone.
Verification verifyChart(const std::shared_ptr<const Program>& program, const SearchLimits& limits = {},
                         const VerifyRequest& options = {});

} // namespace statewick::inline verification

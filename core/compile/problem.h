#pragma once

#include "core/base/result.h"
#include "core/chart/place.h"

namespace statewick::inline analysis {

enum class Severity : std::uint8_t { Error, Warning, Hint };

/// The order decides the severity: errors first, then warnings, then hints. See severityOf().
enum class ProblemCode : std::uint8_t {
    UnknownName,
    DuplicateName,
    Syntax,
    Type,
    BadStructure,
    EventlessLoop,
    ChoiceWithoutElse,
    UnreachableState,
    DeadEnd,
    NoFallback,
    UnhandledOutcome,
    UnhandledEvent,
    ShadowedTransition,
    SimilarNames,
    UnknownKey,
    DuplicateId,
    Untranslatable,
    Unused,
    Surprise,
    Untidy,
    UnmarkedInput,
};

constexpr auto spellingOf(Severity /*any*/) {
    return std::array{"error", "warning", "hint"};
}

constexpr auto spellingOf(ProblemCode /*any*/) {
    return std::array{"unknown-name",
                      "duplicate-name",
                      "syntax",
                      "type",
                      "bad-structure",
                      "eventless-loop",
                      "choice-without-else",
                      "unreachable-state",
                      "dead-end",
                      "no-fallback",
                      "unhandled-outcome",
                      "unhandled-event",
                      "shadowed-transition",
                      "similar-names",
                      "unknown-key",
                      "duplicate-id",
                      "untranslatable",
                      "unused",
                      "surprise",
                      "untidy",
                      "unmarked-input"};
}

constexpr Severity severityOf(ProblemCode code) {
    if (code < ProblemCode::UnreachableState) {
        return Severity::Error;
    }
    return code < ProblemCode::Unused ? Severity::Warning : Severity::Hint;
}

/// What a quick fix needs to know about a problem, beyond its code and its place.
struct Clue {
    enum class Kind : std::uint8_t { None, RepeatedSource, OverriddenWildcard, MissingParam, OtherTickRate };

    Kind kind = Kind::None;
    /// The id of the transition that wins, or the name of the other event, the param or the likely key.
    std::string other = {};
};

/// An error, a warning or a hint about a chart.
struct Problem {
    ProblemCode code = ProblemCode::BadStructure;
    /// A state's path, or words that name the transition or declaration.
    std::string where;
    std::string message;

    Place place;
    Clue clue;
    /// The chart that was checked, or one that it uses or includes.
    std::string file = {};
    Position position = {};
    /// What stands for it in the chart that was checked: the element itself, or the state that includes it.
    Element anchor = {};
    bool isInOwnFile = true;

    Severity severity() const { return severityOf(code); }
};

} // namespace statewick::inline analysis

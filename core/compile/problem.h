#pragma once

#include "core/chart/place.h"
#include "core/runtime/result.h"

namespace statewick {

enum class Severity : std::uint8_t { Error, Warning, Hint };

/// Errors first, then warnings, then hints.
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
    ShadowedTransition,
    SimilarNames,
    UnknownKey,
    Unused,
    Surprise,
};

template <>
struct Spelling<Severity> {
    static constexpr std::array words{"error", "warning", "hint"};
};

template <>
struct Spelling<ProblemCode> {
    static constexpr std::array words{"unknown-name",
                                      "duplicate-name",
                                      "syntax",
                                      "type",
                                      "bad-structure",
                                      "eventless-loop",
                                      "choice-without-else",
                                      "unreachable-state",
                                      "dead-end",
                                      "shadowed-transition",
                                      "similar-names",
                                      "unknown-key",
                                      "unused",
                                      "surprise"};
};

constexpr Severity severityOf(ProblemCode code) {
    if (code < ProblemCode::UnreachableState) {
        return Severity::Error;
    }
    return code < ProblemCode::Unused ? Severity::Warning : Severity::Hint;
}

/// A declaration that would mend an unknown name.
struct MissingDeclaration {
    DeclarationKind kind;
    Declaration declaration;
};

struct Problem {
    ProblemCode code = ProblemCode::BadStructure;
    /// A state's path, or words that name the transition or declaration.
    std::string where;
    std::string message;

    /// The chart that was checked, or one that it uses or includes.
    std::string file;
    Place place;
    Position position;
    /// What stands for it in the chart that was checked: the element itself, or the state that includes it.
    Element anchor;
    bool isInOwnFile = true;
    std::optional<MissingDeclaration> missing;

    Severity severity() const { return severityOf(code); }
};

} // namespace statewick

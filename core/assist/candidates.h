#pragma once

#include "core/assist/code_site.h"
#include "core/assist/token_context.h"

namespace statewick::inline analysis {

/// An item that completion offers.
struct Candidate {
    enum class Kind : std::uint8_t { Declaration, State, Param, BuiltIn };

    std::string name;
    /// The name as code spells it, and what must follow, such as an opening bracket.
    std::string insertion;
    Kind kind = Kind::BuiltIn;
    DeclarationKind declarationKind = DeclarationKind::Variable;
    /// Its kind and type, or what it does.
    std::string detail = {};
};

/// What may be written in a piece of code, after the tokens `before`. `events` are those that its transition
/// listens to, if it is in one.
std::vector<Candidate> candidatesInCode(const CodeSite& site, const CodePiece& piece,
                                        std::span<const Token> before,
                                        const std::vector<std::string>& events);

/// The values of an enum, each with the enum's name before it.
std::vector<Candidate> candidatesOfEnum(const Definition& names, int enumeration);

/// What may be written where a transition's event goes.
std::vector<Candidate> candidatesInTrigger(const Definition& names, CodeRole role, std::string_view typed);

} // namespace statewick::inline analysis

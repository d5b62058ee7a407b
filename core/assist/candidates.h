#pragma once

#include "core/assist/code_site.h"
#include "core/assist/token_context.h"

namespace statewick {

/// Something that could be written at a spot.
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

/// For a piece of code in a transition that listens to `events`, if to any.
std::vector<Candidate> candidatesInCode(const Definition& names, const TokenContext& context,
                                        const std::vector<std::string>& events);

/// For an event that is listened to, in a text of the given role.
std::vector<Candidate> candidatesInTrigger(const Definition& names, CodeRole role, std::string_view typed);

} // namespace statewick

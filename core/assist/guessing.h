#pragma once

#include "core/assist/code_site.h"
#include "core/chart/edits/declaration_edits.h"

namespace statewick::inline analysis {

/// The pieces of syntax from the whole code down to the one whose name is at `nameSpan`. Empty if none is.
std::vector<const Syntax*> pathToName(const Syntax& code, Span nameSpan);

/// What the unknown name at the end of `path` could be declared as, going by how it is used, likeliest first.
/// For a param, that is each of `events` with the param.
std::vector<MissingDeclaration> guessDeclarations(const std::vector<const Syntax*>& path, CodeRole role,
                                                  const Scope& scope, const std::vector<std::string>& events);

/// "int variable", "game command" and so on.
std::string describeGuess(const MissingDeclaration& guess);

} // namespace statewick::inline analysis

#pragma once

#include "core/assist/code_site.h"
#include "core/chart/edits/declaration_edits.h"

namespace statewick::inline analysis {

/// The pieces of syntax from the whole code down to the one whose name is at `nameSpan`. Empty if none is.
std::vector<const Syntax*> pathToName(const Syntax& code, Span nameSpan);

/// What the unknown name at the end of `path` could be declared as, going by how it is used, likeliest first.
/// For a param, that is each of `events` with the param.
std::vector<MissingDeclaration> guessDeclarations(const std::vector<const Syntax*>& path,
                                                  const Expectation& expectation, const Scope& scope,
                                                  const std::vector<std::string>& events);

/// An enum with the values that the chart's declarations and code give it, and those in `typed`. It has at
/// least one.
Declaration guessEnum(const Chart& chart, const std::string& name, std::string_view typed = {});

/// The enum whose value would fit after the start of some code, or -1.
int enumWantedAfter(std::string_view start, const Expectation& expectation, const Scope& scope);

/// "int variable", "game command" and so on.
std::string describeGuess(const MissingDeclaration& guess);

} // namespace statewick::inline analysis

#pragma once

#include "core/base/result.h"
#include "core/expr/token_cursor.h"

namespace statewick::inline charts {

/// Parses an expression or a block. Stops at the first mistake.
Result<Syntax, CodeError> parseCode(std::string_view code, CodeKind kind);

// The parts of the parser, for languages that embed this one, as scenarios do.

Syntax parseExpression(TokenCursor& cursor);
/// Parses `(a, b)`, and appends the arguments to the children of `call`.
void parseCallArguments(TokenCursor& cursor, Syntax& call);
/// `hit` or `hit(damage: 3)`, as a Syntax of the given kind.
Syntax parseEvent(TokenCursor& cursor, Syntax::Kind kind);

} // namespace statewick::inline charts

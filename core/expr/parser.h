#pragma once

#include "core/base/result.h"
#include "core/expr/token_cursor.h"

namespace statewick {

Result<Syntax, CodeError> parseCode(std::string_view code, CodeKind kind);

// The parts, for languages that embed this one.

Syntax parseExpression(TokenCursor& cursor);
/// `(a, b)`, appended to the children of `call`.
void parseCallArguments(TokenCursor& cursor, Syntax& call);
/// `hit` or `hit(damage: 3)`, as a Syntax of the given kind.
Syntax parseEvent(TokenCursor& cursor, Syntax::Kind kind);

} // namespace statewick

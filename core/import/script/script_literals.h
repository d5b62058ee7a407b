#pragma once

#include "core/base/json.h"
#include "core/import/script/script_tokens.h"

namespace statewick::importing {

/// An int where the number is whole, and null where JSON cannot spell it.
Json scriptNumber(double number);

/// The value of a number, a string, a template's text, `true`, `false`, `null` or `undefined`.
std::optional<Json> scriptLiteralOf(const ScriptToken& token);

} // namespace statewick::importing

#pragma once

#include "core/import/script/script_value.h"

// Each gives a Scalar where its operands are such, or else a Formula, or else Unknown.
namespace statewick::importing {

ScriptValue withUnary(std::string_view sign, const ScriptValue& operand);
ScriptValue withBinary(std::string_view sign, const ScriptValue& left, const ScriptValue& right);

/// Whether JavaScript takes the value for true; nothing if that is not known.
std::optional<bool> truthOf(const ScriptValue& value);

} // namespace statewick::importing

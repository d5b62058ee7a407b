#pragma once

#include "core/base/result.h"
#include "core/runtime/definition/value.h"

// Values as a designer types them into a field: text needs no quotes, and a number may be a duration.
namespace statewick::inline tuning {

Result<Json> valueFromText(const std::string& text, Type type);
std::string valueToText(const Json& value);

/// One item to a line.
Result<Json> listFromText(const std::string& text, Type type);
std::string listToText(const Json& list);

} // namespace statewick::inline tuning

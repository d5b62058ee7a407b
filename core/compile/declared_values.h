#pragma once

#include "core/expr/enumerations.h"

namespace statewick::inline analysis {

/// What a file's JSON means as a value of this type. Fails with a message about the key that holds it.
Result<Value, std::string> declaredValue(const Definition& definition, ValueType type, const Json& json,
                                         std::string_view key);

} // namespace statewick::inline analysis

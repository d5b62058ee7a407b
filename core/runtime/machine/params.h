#pragma once

#include "core/runtime/machine/machine.h"

namespace statewick {

/// Appends the params in their declared order, or says what is wrong with them.
std::optional<std::string> arrangeParams(const Definition::Event& event, std::span<const NamedValue> given,
                                         std::vector<Value>& arranged);

} // namespace statewick

#pragma once

#include "core/runtime/machine/machine.h"

namespace statewick {

/// Appends the params in their declared order, or says what is wrong with them.
std::optional<std::string> arrangeParams(const Definition::Event& event, std::span<const NamedValue> given,
                                         std::vector<Value>& arranged);

/// Says which of an event's params, given in their declared order and types, is no value of its enum.
std::optional<std::string> findForeignEnumValue(const Definition& definition, int event,
                                                std::span<const Value> params);

} // namespace statewick

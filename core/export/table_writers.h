#pragma once

#include "core/export/plain_table.h"

namespace statewick::inline exports {

/// The first key of a table in JSON, which holds its format version.
inline constexpr std::string_view tableFormatKey = "statewickTable";

std::string writeStatesJson(const PlainTable& table);
std::string writeEventsJson(const PlainTable& table);
std::string writeEventsLua(const PlainTable& table);

} // namespace statewick::inline exports

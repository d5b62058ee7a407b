#pragma once

#include "core/base/json.h"

#include <span>

// For files that are kept as their JSON, so that an edit leaves the keys that it does not know.
namespace statewick::inline charts {

const Json& memberOrNull(const Json& object, std::string_view key);

/// Sets a key; with no value, removes it. A new key goes before the first of those that follow it in `order`.
Json withMemberInOrder(const Json& object, std::string_view key, std::optional<Json> value,
                       std::span<const std::string_view> order = {});

} // namespace statewick::inline charts

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace statewick {

/// Puts what `valueOf` gives in place of each `{name}`, in one pass. Where it gives nothing, the text stays.
std::string fillPlaceholders(std::string_view text,
                             const std::function<std::optional<std::string>(std::string_view name)>& valueOf);

} // namespace statewick

#include "core/runtime/machine/text_template.h"

namespace statewick {

std::string
fillPlaceholders(std::string_view text,
                 const std::function<std::optional<std::string>(std::string_view name)>& valueOf) {
    std::string filled;
    for (std::size_t close = text.find('}'); close != std::string_view::npos; close = text.find('}')) {
        const std::size_t open = text.rfind('{', close);
        const std::optional<std::string> value =
            open == std::string_view::npos ? std::nullopt : valueOf(text.substr(open + 1, close - open - 1));
        filled.append(text.substr(0, value ? open : close + 1)).append(value.value_or(""));
        text.remove_prefix(close + 1);
    }
    return filled.append(text);
}

} // namespace statewick

#include "core/scenario/log_row.h"

#include <fmt/core.h>

namespace statewick {

std::string formatTime(std::int64_t milliseconds) {
    return fmt::format("{}.{:03}s", milliseconds / 1000, milliseconds % 1000);
}

std::string formatRow(const LogRow& row) {
    std::string text = fmt::format("{:>9}  {}{}: {}\n", formatTime(row.time), row.wasRaised ? "raised " : "",
                                   row.event, row.outcome);
    for (const LogRow::Detail& detail : row.details) {
        text += fmt::format("{:13}{}\n", "", detail.text);
    }
    return text;
}

} // namespace statewick

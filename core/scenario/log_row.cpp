#include "core/scenario/log_row.h"

#include "core/base/phrase.h"

#include <fmt/format.h>

namespace statewick::inline analysis {

std::string formatTime(std::int64_t milliseconds) {
    return fmt::format("{}.{:03}s", milliseconds / 1000, milliseconds % 1000);
}

std::string titleOf(const LogRow& row) {
    return row.wasRaised ? phrase("raised {}", row.event) : row.event;
}

std::string formatRow(const LogRow& row, std::string_view agent) {
    std::string text = fmt::format("{:>9}  {}{}{}: {}\n", formatTime(row.time), agent,
                                   agent.empty() ? "" : "  ", titleOf(row), row.outcome);
    for (const LogRow::Detail& detail : row.details) {
        if (detail.text != row.outcome) {
            text += fmt::format("{:13}{}\n", "", detail.text);
        }
    }
    return text;
}

} // namespace statewick::inline analysis

#include "core/scenario/log_row.h"

#include "core/base/phrase.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::inline analysis {
namespace {

std::string formatRowAs(const std::string& title, const LogRow& row, std::string_view agent) {
    std::string text = fmt::format("{:>9}  {}{}{}: {}\n", formatTime(row.time), agent,
                                   agent.empty() ? "" : "  ", title, row.outcome);
    for (const LogRow::Detail& detail : row.details) {
        if (detail.text != row.outcome) {
            text += fmt::format("{:13}{}\n", "", detail.text);
        }
    }
    return text;
}

void extendText(std::string& first, const std::string& last) {
    if (first != last) {
        first += " … " + last;
    }
}

} // namespace

std::string formatTime(std::int64_t milliseconds) {
    return fmt::format("{}.{:03}s", milliseconds / 1000, milliseconds % 1000);
}

std::string titleOf(const LogRow& row) {
    return row.wasRaised ? phrase("raised {}", row.event) : row.event;
}

std::string formatRow(const LogRow& row, std::string_view agent) {
    return formatRowAs(titleOf(row), row, agent);
}

FoldedRow foldRows(LogRow first, const LogRow& last, std::int64_t count) {
    extendText(first.event, last.event);
    extendText(first.outcome, last.outcome);
    for (std::size_t at = 0; at < std::min(first.details.size(), last.details.size()); ++at) {
        LogRow::Detail& detail = first.details[at];
        if (detail.newValueAt > 0) {
            detail.text.resize(detail.newValueAt);
            detail.text.append(last.details[at].text, last.details[at].newValueAt);
        } else {
            extendText(detail.text, last.details[at].text);
        }
    }
    return {std::move(first), count, last.time};
}

std::string formatRow(const FoldedRow& folded, std::string_view agent) {
    const std::string title = titleOf(folded.row);
    return formatRowAs(folded.count == 1
                           ? title
                           : phrase("{} ×{} until {}", title, folded.count, formatTime(folded.lastTime)),
                       folded.row, agent);
}

} // namespace statewick::inline analysis

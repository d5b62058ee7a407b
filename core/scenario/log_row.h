#pragma once

#include "core/runtime/event.h"

#include <string>
#include <vector>

namespace statewick {

/// One event, and all that came of it.
struct LogRow {
    struct Detail {
        enum class Kind : std::uint8_t { Refusal, Exit, Transition, Entry, Change, Call, Log, Fault };

        Kind kind;
        std::string text;
    };

    std::int64_t time = 0;
    /// As a scenario would send it, such as `hit(damage: 3)`; or "start", "tick" or "after 2s".
    std::string event;
    bool wasRaised = false;
    /// Indices into the definition, eventless ones too. The source of a multi-from is the actual one.
    std::vector<int> transitions;
    /// Where it led, or why it was ignored.
    std::string outcome;
    bool wasIgnored = false;
    bool hasFault = false;
    /// In the order in which they happened.
    std::vector<Detail> details;
};

/// `1.250s`
std::string formatTime(std::int64_t milliseconds);

/// The row and its details, as indented lines.
std::string formatRow(const LogRow& row);

} // namespace statewick

#pragma once

#include "core/runtime/definition/state_tree.h"

namespace statewick::inline analysis {

/// One event, and all that came of it.
struct LogRow {
    struct Detail {
        enum class Kind : std::uint8_t {
            Refusal,
            Override,
            Exit,
            Transition,
            Action,
            Entry,
            Remark, ///< about a draw or a cooldown
            Change,
            Call,
            Log,
            Loss,
            Fault
        };

        Kind kind;
        std::string text;
        /// What it is about, if anything: a state or a transition, and the key that holds the code.
        StateIndex state = noState;
        int transition = -1;
        const char* key = "";
        /// For a change of a variable, where the new value begins in `text`.
        std::uint32_t newValueAt = 0;

        /// Whether it shows without opening the row, as changes, calls and what went wrong do.
        bool isHeadline() const { return kind >= Kind::Change; }
    };

    std::int64_t time = 0;
    /// As a scenario would send it, such as `hit(damage: 3)`; or "start", "tick" or "after 2s".
    std::string event = {};
    bool wasRaised = false;
    /// Indices into the definition, eventless ones too. The source of a multi-from is the actual one.
    std::vector<int> transitions = {};
    int microsteps = 0;
    /// Where it led, or why it was ignored.
    std::string outcome = {};
    bool wasIgnored = false;
    bool hasFault = false;
    /// In the order in which they happened.
    std::vector<Detail> details = {};
};

/// `1.250s`
std::string formatTime(std::int64_t milliseconds);

/// The event, and whether it was raised.
std::string titleOf(const LogRow& row);

/// The row and its details, as indented lines. In a world, it is that of an agent.
std::string formatRow(const LogRow& row, std::string_view agent = {});

/// Rows that differ only in their time and their values, as one. Each text goes from the first to the last.
struct FoldedRow {
    LogRow row;
    std::int64_t count = 1;
    std::int64_t lastTime = 0;
};

FoldedRow foldRows(LogRow first, const LogRow& last, std::int64_t count);
std::string formatRow(const FoldedRow& folded, std::string_view agent = {});

} // namespace statewick::inline analysis

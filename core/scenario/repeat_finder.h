#pragma once

#include "core/scenario/log_row.h"

#include <unordered_map>

namespace statewick::inline analysis {

/// A row's place among those that are shown as one.
struct Repeat {
    /// The serial of the row that began the fold, or 0 for a row that is shown in full.
    std::uint64_t fold = 0;
    /// Counts from 1 within the fold.
    std::int64_t number = 0;
};

/// Decides which rows of a log are folded: those that keep coming as time passes, with only their values
/// changed. Between two rows that are shown in full, all repeats of one kind make one fold.
class RepeatFinder {
public:
    /// `serial` is above 0, and rises. `agent` and `sender` are empty outside a world.
    Repeat place(const LogRow& row, std::uint64_t serial, std::string_view agent = {},
                 std::string_view sender = {});
    /// From here on every row is new again, as after something that the game did.
    void reset();

private:
    struct Kind {
        /// At how many more instants it is shown in full.
        int showingsLeft;
        std::int64_t lastTime;
        Repeat latest = {};
    };

    /// By a hash of all that is not a value.
    std::unordered_map<std::uint64_t, Kind> m_kinds;
    std::uint64_t m_lastShown = 0;
};

} // namespace statewick::inline analysis

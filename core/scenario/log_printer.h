#pragma once

#include "core/scenario/repeat_finder.h"

#include <functional>
#include <map>

namespace statewick::inline analysis {

/// Writes a log as text, with its repeats folded. It holds two rows of each fold that is still growing.
class LogPrinter {
public:
    explicit LogPrinter(std::function<void(const std::string&)> print) : m_print(std::move(print)) {}

    /// `agent` and `sender` are empty outside a world.
    void add(LogRow row, std::string_view agent = {}, std::string_view sender = {});
    /// Writes what is held back. The rows that follow are new again.
    void finish();

private:
    struct Fold {
        std::string agent;
        LogRow first;
        LogRow last = {};
        std::int64_t count = 1;
    };

    void printFolds();

    std::function<void(const std::string&)> m_print;
    RepeatFinder m_repeats;
    std::uint64_t m_serial = 0;
    /// By the serial of the first row.
    std::map<std::uint64_t, Fold> m_folds;
};

} // namespace statewick::inline analysis

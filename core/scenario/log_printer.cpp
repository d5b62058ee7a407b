#include "core/scenario/log_printer.h"

namespace statewick::inline analysis {

void LogPrinter::add(LogRow row, std::string_view agent, std::string_view sender) {
    const Repeat repeat = m_repeats.place(row, ++m_serial, agent, sender);
    if (repeat.number == 0) {
        printFolds();
        m_print(formatRow(row, agent));
    } else if (repeat.number == 1) {
        m_folds.emplace(repeat.fold, Fold{std::string(agent), std::move(row)});
    } else {
        Fold& fold = m_folds.at(repeat.fold);
        fold.last = std::move(row);
        fold.count = repeat.number;
    }
}

void LogPrinter::finish() {
    printFolds();
    m_repeats.reset();
}

void LogPrinter::printFolds() {
    for (const auto& [serial, fold] : m_folds) {
        m_print(formatRow(foldRows(fold.first, fold.count == 1 ? fold.first : fold.last, fold.count),
                          fold.agent));
    }
    m_folds.clear();
}

} // namespace statewick::inline analysis

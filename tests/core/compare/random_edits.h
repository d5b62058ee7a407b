#pragma once

#include "core/chart/chart_index.h"
#include "core/chart/chart_reader.h"

#include <random>

namespace statewick::test {

/// Edits a chart as a designer would, by the editor's own functions. The result may have errors.
class RandomEditor {
public:
    /// Its new names and ids have `mark` in them. It touches only the elements that `owns` takes, by id or
    /// name.
    RandomEditor(
        unsigned seed, std::string mark,
        std::function<bool(const std::string&)> owns = [](const std::string&) { return true; })
        : m_random(seed), m_mark(std::move(mark)), m_owns(std::move(owns)) {}

    /// Renames, adds, and changes keys, which can never clash with an editor that owns other elements.
    Chart editGently(const Chart& chart);
    /// Also deletes, moves and reorders.
    Chart edit(const Chart& chart);

private:
    std::size_t below(std::size_t count) { return m_random() % count; }
    std::string newName() { return m_mark + std::to_string(++m_names); }
    const State& anyState(const ChartIndex& index);
    Chart editState(const ChartIndex& index);
    Chart editTransition(const ChartIndex& index);
    Chart editDeclaration(const Chart& chart);
    Chart add(const ChartIndex& index);

    std::mt19937 m_random;
    std::string m_mark;
    std::function<bool(const std::string&)> m_owns;
    int m_names = 0;
};

/// The examples and the designs that have states, without errors.
const std::vector<ChartFile>& realCharts();

} // namespace statewick::test

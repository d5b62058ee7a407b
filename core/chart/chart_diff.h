#pragma once

#include "core/chart/chart_index.h"

namespace statewick::inline charts {

/// What differs between two versions of a chart.
struct ChartDiff {
    /// States and transitions that were added, removed, edited or given another parent. The root's id is
    /// empty.
    std::vector<Id> elements;
    /// Ids whose entry in the layout table differs.
    std::vector<Id> placements;
    /// Whether anything but the layout differs. If not, the machine is the same.
    bool changesLogic = false;

    bool empty() const { return !changesLogic && placements.empty(); }
};

ChartDiff diffCharts(const ChartIndex& before, const ChartIndex& after);

} // namespace statewick::inline charts

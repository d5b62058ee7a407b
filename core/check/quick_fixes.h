#pragma once

#include "core/chart/chart_index.h"
#include "core/compile/compilation.h"

#include <functional>

namespace statewick::inline analysis {

/// One edit that mends a problem.
struct QuickFix {
    using Edit = std::function<Result<Chart>(const ChartIndex&)>;

    std::string title;
    /// Fails if more than the layout has changed since the check. A state that it adds has no placement.
    Edit edit;
    /// What tells it from others of the same title.
    std::string detail = {};
};

/// The fixes for a problem, likeliest first. There are none if it is in another file, or if `checked` is not
/// the check of the chart in `index`.
std::vector<QuickFix> quickFixesFor(const Problem& problem, const Compilation& checked,
                                    const ChartIndex& index);

} // namespace statewick::inline analysis

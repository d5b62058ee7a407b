#pragma once

#include "core/chart/chart_index.h"
#include "core/compile/compilation.h"

#include <functional>

namespace statewick {

/// One edit that mends a problem.
struct QuickFix {
    using Edit = std::function<Result<Chart>(const ChartIndex&)>;

    std::string title;
    /// Refuses a chart that has changed since the check, in more than layout. A state that it adds has no
    /// place yet.
    Edit edit;
    /// What tells it from others of the same title.
    std::string detail = {};
};

/// Likeliest first. There are none for a problem in another file, or if `checked` is not of the chart in
/// `index`.
std::vector<QuickFix> quickFixesFor(const Problem& problem, const Compilation& checked,
                                    const ChartIndex& index);

} // namespace statewick

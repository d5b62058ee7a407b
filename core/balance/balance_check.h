#pragma once

#include "core/balance/cast.h"
#include "core/base/work_progress.h"

namespace statewick::inline balancing {

struct CheckedBalance {
    /// Null if there are errors.
    std::shared_ptr<const BalancePlan> plan;
    /// Its own, and the errors of its charts.
    std::vector<Problem> problems;
    Cast cast;
    /// A sentence for each game call that has no partner, and each task that nothing ends.
    std::vector<std::string> loneNames;
    /// The same for two plans that would give the same results.
    std::string stamp;
};

/// Reads and compiles the charts for each case, and checks that all fit together. After `progress` is
/// cancelled it returns soon, with no plan.
CheckedBalance checkBalance(const BalanceFile& file, const OpenChartFiles& openCharts = {},
                            const WorkProgress* progress = nullptr);

} // namespace statewick::inline balancing

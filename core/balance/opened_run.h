#pragma once

#include "core/balance/balance_plan.h"
#include "core/base/work_progress.h"
#include "core/debug/debug_session.h"
#include "core/world/debug/world_session.h"

namespace statewick::inline balancing {

/// One run of a balance, played again for the debugger. The cursor is at its end.
struct OpenedRun {
    /// Exactly one of these is null.
    std::unique_ptr<DebugSession> chart = {};
    std::unique_ptr<WorldSession> world = {};
    std::int32_t seed = 0;
    /// As the session has them, with the time first.
    std::vector<double> measures = {};
    /// "Run 12 of rookie, power 2: time 6.3 s, fled yes"
    std::string remark = {};
};

OpenedRun openRun(const BalancePlan& plan, std::size_t index, int run, const WorkProgress& progress);

} // namespace statewick::inline balancing

#pragma once

#include "core/debug/chart_tests.h"
#include "core/world/world_plan.h"

namespace statewick::inline worlds {

/// As runChartTests(), without the coverage.
TestReport runWorldTests(const std::shared_ptr<const WorldPlan>& plan,
                         const std::vector<ScenarioText>& scenarios, const CancelCheck& isCancelled);

} // namespace statewick::inline worlds

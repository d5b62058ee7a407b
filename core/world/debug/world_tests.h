#pragma once

#include "core/debug/chart_tests.h"
#include "core/world/debug/world_session.h"

namespace statewick::inline worlds {

/// As runChartTests().
TestReport runWorldTests(const std::shared_ptr<const WorldPlan>& plan,
                         const std::vector<ScenarioText>& scenarios, const CancelCheck& isCancelled);

/// As replayScenario().
std::unique_ptr<WorldSession> replayWorldScenario(const std::shared_ptr<const WorldPlan>& plan,
                                                  std::string_view text, const CancelCheck& isCancelled);

} // namespace statewick::inline worlds

#pragma once

#include "core/world/debug/world_session.h"

namespace statewick::inline worlds {

/// The run up to the cursor as a scenario, which expects the first agents to end as they have. It fails if
/// the start is forgotten, or the world was edited on the way.
Result<std::string> recordWorldScenario(const WorldSession& session, std::string_view worldFile);

} // namespace statewick::inline worlds

#pragma once

#include "core/debug/debug_session.h"

namespace statewick::inline analysis {

/// The run up to the cursor as a scenario for the newest version of the chart, with expectations.
/// Where the start is forgotten, or an edit has made it lead elsewhere, the scenario begins with `restore`.
std::string recordScenario(const DebugSession& session, std::string_view chartFile);
/// The same, but it ends by expecting every state and variable.
std::string recordWithAllFacts(const DebugSession& session);

} // namespace statewick::inline analysis

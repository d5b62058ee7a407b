#pragma once

#include "core/scenario/scenario_subject.h"

namespace statewick::inline analysis {

/// The line that `run --json` prints.
Json reportToJson(const ScenarioSubject& subject, const ScenarioSubject::Report& report);

/// Adds its "status", "active" and "vars".
void addMachineToJson(Json& object, const Machine& machine);

} // namespace statewick::inline analysis

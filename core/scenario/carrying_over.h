#pragma once

#include "core/scenario/log_recorder.h"
#include "core/scenario/stubs.h"

namespace statewick::inline analysis {

/// The variant of `program` that has this name, or else `program` itself.
std::shared_ptr<const Program> inVariantIfAny(const std::shared_ptr<const Program>& program,
                                              const std::string& variant);

/// Has `newer`, which is fresh, carry on from `older`, which runs another version or variant of the chart.
/// The log, which may be null, gets a row with what has changed and what could not be kept.
std::optional<Error> carryOver(Machine& newer, const Machine& older, Stubs& stubs, LogRecorder* log);

} // namespace statewick::inline analysis

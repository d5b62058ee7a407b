#pragma once

#include "core/base/result.h"
#include "core/chart/chart.h"

namespace statewick::inline charts {

bool hasParam(const Declaration& owner, std::string_view name);

/// Whether `event.<name>` means something without any param of that name.
bool isBuiltInParam(std::string_view name);

/// Whether the transition listens to the event by its name, or by the start of its name.
bool listensTo(const Transition& transition, std::string_view event);

/// Renames in code each param of the event at `position` that has a new name in `params`. If another event
/// has a param of the old name, `event.x` changes only in transitions that listen to this event alone.
Result<Chart> withParamUsesRenamed(const Chart& chart, int position, const std::vector<Declaration>& params);

} // namespace statewick::inline charts

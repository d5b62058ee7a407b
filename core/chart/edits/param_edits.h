#pragma once

#include "core/base/result.h"
#include "core/chart/chart.h"

namespace statewick {

bool hasParam(const Declaration& owner, std::string_view name);

/// Whether `event.<name>` means something without any param of that name.
bool isBuiltInParam(std::string_view name);

/// Whether the transition listens to the event by its name, or by the start of its name.
bool listensTo(const Transition& transition, std::string_view event);

/// Carries to the code what `params` renames among those of the event at `position`. Where another event has
/// a param of the old name, `event.x` changes only in the transitions that listen to this event and not to
/// that.
Result<Chart> withParamUsesRenamed(const Chart& chart, int position, const std::vector<Declaration>& params);

} // namespace statewick

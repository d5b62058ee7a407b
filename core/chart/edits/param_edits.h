#pragma once

#include "core/base/result.h"
#include "core/chart/other_charts.h"

namespace statewick::inline charts {

bool hasParam(const Declaration& owner, std::string_view name);

/// Whether `event.<name>` means something without any param of that name.
bool isBuiltInParam(std::string_view name);

/// Whether the transition listens to the event by its name, or by the start of its name.
bool listensTo(const Transition& transition, std::string_view event);

/// Renames the uses of one param of an event, or of one value of an enum. `owner` may be another file's.
Chart withParamUsesRenamed(const Chart& chart, DeclarationKind kind, const Declaration& owner,
                           const std::string& from, const std::string& to, OtherCharts others = {});

/// Gives the event or the enum at `position` other params, which for an enum are its values. One that has a
/// new name in its old place is renamed in every use, and keeps its identity. If another event has a param of
/// the old name, `event.x` changes only in transitions that listen to this event alone.
Result<Chart> withParamsReplaced(const Chart& chart, DeclarationKind kind, int position,
                                 std::vector<Declaration> params, OtherCharts others = {});

} // namespace statewick::inline charts

#pragma once

#include "core/chart/chart.h"

// A save knows an event, a param or an enum's value by its first name, which becomes its id when it is
// renamed.
namespace statewick::inline charts {

/// Gives an id to each whose name is another's id, and a new one to each that repeats an earlier one's.
std::vector<Declaration> withDistinctIds(std::vector<Declaration> siblings);

/// Renames one of the events of a chart, the params of an event or the values of an enum, and keeps its
/// identity.
void renameKeepingIdentity(std::vector<Declaration>& siblings, std::size_t position, std::string name);

} // namespace statewick::inline charts

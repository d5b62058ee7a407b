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

/// What the editor calls an event that it adds.
inline constexpr const char* standInEventName = "happened";

/// Whether it is `stem`, perhaps with a number, as the editor names what it adds. While nothing uses such a
/// name, no save depends on it.
inline bool isStandInName(std::string_view name, std::string_view stem) {
    return name.starts_with(stem) &&
           name.find_first_not_of("0123456789", stem.size()) == std::string_view::npos;
}

} // namespace statewick::inline charts

#pragma once

#include "core/export/foreign/conversion.h"

namespace statewick::foreign {

/// Gives events and declarations names that SCXML and JavaScript allow, and lists each change.
/// Returns the new name of each event that has one.
std::unordered_map<std::string, std::string> renameForScxml(Definition& chart, Conversion& conversion);

} // namespace statewick::foreign

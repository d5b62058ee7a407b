#pragma once

#include "core/import/model/foreign_machine.h"

namespace statewick::importing {

/// Why the machine is too large or too deep to be a chart, if it is.
std::optional<Error> refusalOfSize(const ForeignMachine& machine, std::string_view text);

/// Changes what other tools allow and a chart does not, and lists as a loss each change that matters.
void mendStructure(ForeignMachine& machine);

} // namespace statewick::importing
